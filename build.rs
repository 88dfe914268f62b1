//! Rebuilds when a file joins or leaves `genxml/`, which `include_dir!` does not notice.

fn main() {
    println!("cargo::rerun-if-changed=genxml");
}
