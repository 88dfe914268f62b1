//! `aubscope mesh`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::one_draw::walk_to;
use crate::cli::{Failure, Session};
use crate::machine::Memory;
use crate::model::Draw;
use crate::model::mesh::{Choice, Geometry, Mesh};
use crate::render::mesh::{self, Table};
use crate::render::{Text, draws};
use crate::text::{counted, printable_path};

const EXAMPLES: &str = "\
--draw N is required. The values are those that the vertex shader is given, before it moves them.

Examples:
  aubscope mesh trace.aub --draw 3
  aubscope mesh trace.aub --draw 3 --instance 0 --format json
  aubscope mesh trace.aub --draw 3 -o model.obj";

/// The vertices that a draw fetches, as a table or an OBJ file
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,

    /// Write one instance as Wavefront OBJ, in place of the table
    #[arg(short, long, value_name = "OUT.obj")]
    output: Option<PathBuf>,

    /// Only this instance, by its number in the table [default: all, and in OBJ the first]
    #[arg(long, value_name = "N")]
    instance: Option<u32>,

    /// The vertex element that holds the position [default: the first]
    #[arg(long, value_name = "ELEMENT", requires = "output")]
    position: Option<u32>,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let span = session.flags.draw.filter(|span| span.first == span.last);
        let number = span.map(|span| span.first).ok_or_else(|| {
            Failure::refused("name one draw with --draw N; `aubscope draws` lists them")
        })?;
        let decoder = session.open(&self.file)?;
        let (mut walker, name) = (decoder.events(), decoder.capture().name());
        let command = walk_to(number, &mut walker, session)?;
        let subject = format!("{name}: draw {number}");
        let described = walker.draw(&command).zip(walker.work(&command));
        let (draw, mut work) = described.ok_or_else(|| refusal(&subject, "has no definition"))?;
        let mesh = Mesh::of(&mut work, &draw).map_err(|why| refusal(&subject, why))?;
        if let Some(instance) = self.instance.filter(|own| !mesh.has_instance(*own)) {
            let summary = draws::summary(&draw);
            return Err(refusal(
                &subject,
                format!("has no instance {instance}: {summary}"),
            ));
        }
        match &draw.executes {
            Ok(true) => {}
            Ok(false) => session.warn(format_args!("{subject} is skipped, and fetches nothing")),
            Err(cause) => session.warn(format_args!("{subject} may be skipped: {cause}")),
        }
        let found = Found {
            subject,
            draw,
            mesh,
        };
        match &self.output {
            Some(path) => self.export(&found, path, work.memory, session),
            None => self.list(&found, work.memory, session),
        }
    }

    fn list(
        &self,
        Found {
            subject,
            draw,
            mesh,
        }: &Found<'_>,
        memory: &mut Memory<'_>,
        session: &mut Session,
    ) -> Result<(), Failure> {
        let (table, mut text) = (Table::new(mesh), Vec::new());
        if !session.is_json() {
            let title = format!("Draw {}: {}", draw.number, draws::summary(draw));
            session.palette().emphasis.write(&title, &mut text);
            for attribute in &mesh.attributes {
                text.str("\n").str(&mesh::attribute_line(attribute));
            }
            table.write_heading(text.str("\n\n"));
            session.out.write_all(text.str("\n"))?;
        }
        let (mut unknown, mut gap, mut writer) = (0, None, None);
        for (batch, vertex) in mesh.vertices(self.instance, memory) {
            text.clear();
            if session.is_json() {
                mesh::write_json(draw.number, batch, &vertex, &mut text);
            } else {
                table.write_row(batch, &vertex, &mut text);
                text.str("\n");
            }
            session.out.write_all(&text)?;
            unknown += u64::from(vertex.gap().is_some());
            gap = gap.or_else(|| vertex.gap().cloned());
            writer = writer.max(vertex.written_by);
        }
        if let Some(writer) = writer.filter(|_| !session.is_json()) {
            writeln!(
                session.out,
                "\nThe latest work to write these was {writer}."
            )?;
        }
        if let Some(gap) = gap {
            let rows = counted(unknown, "row");
            session.warn(format_args!(
                "{subject}: unknown values in {rows}, since {gap}"
            ));
        }
        Ok(())
    }

    fn export(
        &self,
        Found {
            subject,
            draw,
            mesh,
        }: &Found<'_>,
        path: &Path,
        memory: &mut Memory<'_>,
        session: &mut Session,
    ) -> Result<(), Failure> {
        let choice = Choice {
            instance: self.instance,
            position: self.position,
        };
        let geometry = Geometry::of(mesh, choice, memory).map_err(|why| refusal(subject, why))?;
        session.write_file(path, |file| mesh::write_obj(&geometry, draw.number, file))?;
        if session.is_json() {
            let line = serde_json::json!({
                "draw": draw.number,
                "file": path.to_string_lossy(),
                "vertices": geometry.points.len(),
                "triangles": geometry.triangles.len(),
                "lines": geometry.lines.len(),
                "points": geometry.dots.len(),
            });
            writeln!(session.out, "{line}")?;
        } else {
            let contents = mesh::geometry_line(&geometry);
            writeln!(session.out, "{}: {contents}", printable_path(path))?;
        }
        for omission in mesh::omissions(&geometry) {
            session.incomplete(format_args!("{subject}: {omission}"));
        }
        Ok(())
    }
}

struct Found<'d> {
    /// The file and the draw, as messages name them.
    subject: String,
    draw: Draw<'d>,
    mesh: Mesh<'d>,
}

fn refusal(subject: &str, why: impl std::fmt::Display) -> Failure {
    Failure::refused(format_args!("{subject} {why}"))
}
