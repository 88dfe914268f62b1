//! Lists a capture's draws: `cargo run --example draws traces/tgl-gl.aub.zst`

use std::error::Error;

use aubscope::{Capture, Decoder};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: draws FILE")?;
    let decoder = Decoder::new(Capture::open(path)?)?;
    for draw in decoder.draws() {
        match draw {
            Ok(draw) => println!("{}: {draw}", draw.number()),
            Err(fault) => eprintln!("{fault}"),
        }
    }
    Ok(())
}
