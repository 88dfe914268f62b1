//! Lists a capture's draws: `cargo run --example draws traces/tgl-gl.aub.zst`

use std::error::Error;

use aubscope::{Capture, Command, Decoder, Event, Value};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: draws FILE")?;
    let decoder = Decoder::new(Capture::open(path)?)?;
    for event in decoder.events() {
        match event {
            Event::Command(command) => print_if_draw(&command),
            Event::Fault(fault) => eprintln!("{fault}"),
            _ => {}
        }
    }
    Ok(())
}

fn print_if_draw(command: &Command<'_>) {
    let (Some((number, kind)), Some(name)) = (command.draw(), command.name()) else {
        return;
    };
    print!(
        "{number}: {} by {name} at {:#x}",
        kind.name(),
        command.address()
    );
    if let Some(Value::Unsigned(vertices)) = command
        .field("Vertex Count Per Instance")
        .map(|field| field.value())
    {
        print!(", {vertices} vertices");
    }
    println!();
}
