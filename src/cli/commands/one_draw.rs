//! The walk of a subcommand that looks at one draw.

use crate::cli::session::require_present;
use crate::cli::{Failure, Session};
use crate::machine::{Command, Event, Walker};

/// Reports the damage on the way, which may be why a value is wrong or missing.
pub(super) fn walk_to<'d>(
    number: u64,
    walker: &mut Walker<'d>,
    session: &mut Session,
) -> Result<Command<'d>, Failure> {
    let decoder = walker.decoder();
    let selection = session.unchecked_selection(decoder)?;
    while let Some(event) = walker.next().filter(|event| !selection.is_past(event)) {
        match event {
            Event::Fault(fault) => session.fault(decoder.capture(), &fault),
            Event::Command(command)
                if command.draw().is_some_and(|(own, _)| own == number)
                    && selection.admits_command(&command) =>
            {
                return Ok(command);
            }
            _ => {}
        }
    }
    require_present(&selection, decoder)?;
    let name = decoder.capture().name();
    Err(Failure::refused(format_args!(
        "{name}: the other selection flags leave nothing of draw {number}"
    )))
}
