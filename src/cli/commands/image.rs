//! `aubscope image`

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::one_draw::walk_to;
use crate::analysis::image::{BoundImage, Choice, Image, Look, Picture, Role, Storage};
use crate::cli::args::address;
use crate::cli::{Failure, Session};
use crate::machine::{Memory, Work};
use crate::render::image::{self as render, Saved};
use crate::text::{counted, parse_integer, printable_path};

const EXAMPLES: &str = "\
--draw N is required. Levels and layers count from the start of the surface.

Examples:
  aubscope image trace.aub --draw 3       List the images that the draw binds
  aubscope image trace.aub --draw 3 -o pictures
                                          Write each of them to that folder
  aubscope image trace.aub 0xfffeffd80000 --draw 3 --level 2 -o texture.png
  aubscope image trace.aub 0xfffeffd80000 --draw 0 --after -o uploaded.bin";

/// Write a texture, render target or depth buffer as a picture, or as its bytes
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The capture; - is standard input
    file: PathBuf,

    /// The address of a surface that the draw binds, in hex [default: all of them]
    #[arg(value_parser = address, requires = "output")]
    address: Option<u64>,

    /// A picture (.png), or the texels as stored, untiled (.bin); with no address, a folder
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// The mip level [default: the first that the draw sees]
    #[arg(long, value_name = "L", requires = "output")]
    level: Option<u32>,

    /// The array layer, cube face or 3D slice [default: the first that the draw sees]
    #[arg(long, value_name = "K", requires = "output")]
    layer: Option<u32>,

    /// The sample of a multisampled surface [default: 0]
    #[arg(long, value_name = "S", requires = "output")]
    sample: Option<u32>,

    /// The image once the draw has run, and not as the draw finds it
    #[arg(long, requires = "output")]
    after: bool,

    /// The values that become black and white [default for floats, integers and depth: the least and the greatest]
    #[arg(long, value_name = "MIN,MAX", value_parser = range, allow_hyphen_values = true, requires = "output")]
    range: Option<[f32; 2]>,

    /// Leave out alpha, so that only unknown texels are transparent
    #[arg(long, requires = "output")]
    opaque: bool,

    /// Write a .bin even if texels are unknown, with this byte in their place
    #[arg(long, value_name = "BYTE", value_parser = byte, requires = "address")]
    fill: Option<u8>,
}

fn range(text: &str) -> Result<[f32; 2], &'static str> {
    let number = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|value: &f32| value.is_finite())
    };
    let ends = text
        .split_once(',')
        .and_then(|(black, white)| Some([number(black)?, number(white)?]));
    ends.filter(|[black, white]| black != white)
        .ok_or("expected two different numbers, such as 0,1")
}

fn byte(text: &str) -> Result<u8, &'static str> {
    let value = parse_integer(text.trim()).and_then(|value| value.try_into().ok());
    value.ok_or("expected a byte, such as 0 or 0xff")
}

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Picture,
    Bytes,
}

impl FileKind {
    fn of(path: &Path) -> Result<Self, Failure> {
        match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "png" => Ok(Self::Picture),
            Some(ending) if ending == "bin" => Ok(Self::Bytes),
            _ => Err(Failure::refused(format_args!(
                "{}: end the name in .png for a picture, or in .bin for the bytes",
                printable_path(path)
            ))),
        }
    }
}

enum NotSaved {
    /// This image cannot be had, which is no reason to leave out others.
    Image(String),
    Output(Failure),
}

impl From<Failure> for NotSaved {
    fn from(failure: Failure) -> Self {
        Self::Output(failure)
    }
}

/// The draw whose images are wanted.
struct Draw<'d> {
    number: u64,
    /// The file and the draw, which start each message.
    title: String,
    images: Vec<BoundImage>,
    memory: Memory<'d>,
}

impl Arguments {
    pub fn run(self, session: &mut Session) -> Result<(), Failure> {
        let Some(number) = session
            .flags
            .draw
            .filter(|span| span.first == span.last)
            .map(|span| span.first)
        else {
            return Err(Failure::refused(
                "name one draw with --draw N; `aubscope draws` lists them",
            ));
        };
        let kind = self.check_output()?;
        let decoder = session.open(&self.file)?;
        let mut walker = decoder.events();
        let command = walk_to(number, &mut walker, session)?;
        let title = format!("{}: draw {number}", decoder.capture().name());
        let mut images = Vec::new();
        if let Some(mut work) = walker.work(&command) {
            images = self.images(&mut work);
            if self.address.is_none() && BoundImage::may_be_more(&mut work) {
                session.warn(format_args!(
                    "{title} may use other images too, whose state the capture lacks or which a shader picks as it runs"
                ));
            }
        }
        let memory = match self.after {
            true => walker.memory_after(&command),
            false => walker.memory().frozen(),
        };
        let mut draw = Draw {
            number,
            title,
            images,
            memory,
        };
        if self.output.is_some() {
            decoder.learn_clear_colors(number);
        }
        match (self.address, &self.output) {
            (Some(address), Some(path)) => self.save_one(address, (path, kind), &mut draw, session),
            _ if draw.images.is_empty() => {
                session.warn(format_args!(
                    "{} binds no image that the capture describes",
                    draw.title
                ));
                Ok(())
            }
            (_, Some(folder)) => self.save_all(folder, &mut draw, session),
            (_, None) => list(&draw, session),
        }
    }

    fn check_output(&self) -> Result<FileKind, Failure> {
        match (self.address, &self.output) {
            (Some(_), Some(path)) => FileKind::of(path),
            (None, Some(path)) if FileKind::of(path).is_ok() && !path.is_dir() => {
                Err(Failure::refused(
                    "with no address, -o names a folder; leave -o out to list the addresses that the draw binds",
                ))
            }
            _ => Ok(FileKind::Picture),
        }
    }

    /// All the draw's images, or the one at the address.
    fn images(&self, work: &mut Work<'_, '_>) -> Vec<BoundImage> {
        let used = BoundImage::all_of(work);
        let Some(address) = self.address.map(|address| work.memory.masked(address)) else {
            return used;
        };
        let find =
            |images: &[BoundImage]| BoundImage::find(images, address, self.choice(), self.after);
        Vec::from_iter(find(&used).or_else(|| find(&BoundImage::within_reach_of(work))))
    }

    fn choice(&self) -> Choice {
        Choice {
            level: self.level,
            layer: self.layer,
            sample: self.sample,
        }
    }

    fn save_one(
        &self,
        address: u64,
        output: (&Path, FileKind),
        draw: &mut Draw<'_>,
        session: &mut Session,
    ) -> Result<(), Failure> {
        let Some(&bound) = draw.images.first() else {
            return Err(Failure::refused(format_args!(
                "{} binds no image at {address:#010x}; leave out the address and -o to list those that it binds",
                draw.title
            )));
        };
        match self.save(&bound, output, draw, session) {
            Err(NotSaved::Image(message)) => Err(Failure::refused(message)),
            Err(NotSaved::Output(failure)) => Err(failure),
            Ok(()) => Ok(()),
        }
    }

    fn save_all(
        &self,
        folder: &Path,
        draw: &mut Draw<'_>,
        session: &mut Session,
    ) -> Result<(), Failure> {
        fs::create_dir_all(folder).map_err(|error| {
            Failure::refused(format_args!(
                "cannot make the folder {}: {error}",
                printable_path(folder)
            ))
        })?;
        for (index, bound) in draw.images.clone().iter().enumerate() {
            let name = format!(
                "draw{}-{index}-{}-{:#x}.png",
                draw.number, bound.role, bound.surface.address
            );
            match self.save(
                bound,
                (&folder.join(name), FileKind::Picture),
                draw,
                session,
            ) {
                Err(NotSaved::Image(message)) => session.incomplete(message),
                Err(NotSaved::Output(failure)) => return Err(failure),
                Ok(()) => {}
            }
        }
        Ok(())
    }

    fn save(
        &self,
        bound: &BoundImage,
        (path, kind): (&Path, FileKind),
        draw: &mut Draw<'_>,
        session: &mut Session,
    ) -> Result<(), NotSaved> {
        let title = format!(
            "{}: {} {:#010x}",
            draw.title, bound.role, bound.surface.address
        );
        let part = bound.part(self.choice());
        let image = Image::read(&mut draw.memory, &bound.surface, part)
            .map_err(|error| NotSaved::Image(format!("{title}: {error}")))?;
        report_doubts(&image, &title, session);
        let mut range = None;
        match (kind, self.fill) {
            (FileKind::Picture, _) => {
                range = save_picture(&image, self.look(bound), path, &title, session)?
            }
            (FileKind::Bytes, None) if !image.texels.causes.is_empty() => {
                session.incomplete(format_args!(
                    "{title}: bytes cannot show what is unknown, so nothing was written; use a .png, or --fill"
                ));
                return Ok(());
            }
            (FileKind::Bytes, fill) => {
                let filler = fill.unwrap_or(0);
                session.write_file(path, |file| {
                    render::write_bytes(file, &image.texels, filler)
                })?;
            }
        }
        let saved = Saved {
            file: &printable_path(path),
            draw: draw.number,
            bound,
            part,
            image: &image,
            range,
        };
        Ok(describe(&saved, session)?)
    }

    fn look(&self, bound: &BoundImage) -> Look {
        Look {
            range: self.range,
            is_depth: bound.role == Role::Depth,
            is_opaque: self.opaque,
        }
    }
}

/// Returns the values that became black and white.
fn save_picture(
    image: &Image,
    look: Look,
    path: &Path,
    title: &str,
    session: &mut Session,
) -> Result<Option<[f32; 2]>, NotSaved> {
    let picture = Picture::new(&image.texels, look)
        .map_err(|error| NotSaved::Image(format!("{title}: {error}; a .bin can hold its bytes")))?;
    session.write_file(path, |file| render::write_png(file, &picture))?;
    if picture.undecodable > 0 {
        let count = counted(picture.undecodable, "pixel");
        session.incomplete(format_args!(
            "{title}: blocks that cannot be decoded leave {count} transparent"
        ));
    }
    Ok(picture.range.filter(|_| !image.texels.is_all_unknown()))
}

fn describe(saved: &Saved<'_>, session: &mut Session) -> Result<(), Failure> {
    let mut text = Vec::new();
    match session.is_json() {
        true => saved.write_json(&mut text),
        false => saved.write_text(&mut text)?,
    }
    Ok(session.out.write_all(&text)?)
}

fn list(draw: &Draw<'_>, session: &mut Session) -> Result<(), Failure> {
    let mut text = Vec::new();
    if session.is_json() {
        for image in &draw.images {
            render::write_json(draw.number, image, &mut text);
        }
    } else {
        render::write_table(&draw.images, &session.palette(), &mut text)?;
    }
    Ok(session.out.write_all(&text)?)
}

fn report_doubts(image: &Image, title: &str, session: &mut Session) {
    for sentence in render::unknown_texels(&image.texels) {
        session.incomplete(format_args!("{title}: {sentence}"));
    }
    if image.texels.is_all_unknown() {
        return;
    }
    match image.storage {
        Storage::Plain => {}
        Storage::MaybeCompressed => session.warn(format_args!(
            "{title}: a dump does not say whether this memory is compressed; if it is, these bytes are not the texels"
        )),
        Storage::Compressed => session.incomplete(format_args!(
            "{title}: it is compressed, so the bytes that the dump holds cannot be read as texels; they are shown as they lie"
        )),
    }
}
