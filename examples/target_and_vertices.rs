//! Prints a draw's render target and first vertices: `cargo run --example target_and_vertices traces/tgl-gl.aub.zst 1`

use std::error::Error;

use aubscope::{Capture, Decoder};

const SHOWN_VERTICES: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, number] = &arguments[..] else {
        return Err("usage: target_and_vertices FILE DRAW".into());
    };
    let decoder = Decoder::new(Capture::open(path)?)?;
    let draw = decoder
        .draw(number.parse()?)
        .ok_or("there is no such draw")?;
    println!("Draw {number}: {draw}");
    match draw.render_target(0) {
        Some(target) => println!("Render target at {:#x}: {target}", target.address()),
        None => println!("No render target"),
    }
    for vertex in draw.mesh()?.vertices().take(SHOWN_VERTICES) {
        print!("Vertex {}:", vertex.index?);
        for attribute in vertex.attributes {
            match attribute {
                Ok(numbers) => print!(" {numbers:?}"),
                Err(cause) => print!(" ({cause})"),
            }
        }
        println!();
    }
    Ok(())
}
