//! How each topology joins a run of vertices into points, lines and triangles.

/// One shape, whose corners are `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Primitive<T> {
    Point(T),
    Line([T; 2]),
    Triangle([T; 3]),
    /// Three corners of an upright rectangle. The second lies between the other two.
    Rectangle([T; 3]),
}

/// The way that a topology joins vertices. Those that differ only in how they are rasterised share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assembly {
    Points,
    Lines,
    LineStrip,
    LineLoop,
    /// Each line has a neighbour at either end, which only a geometry shader sees.
    LinesWithAdjacency,
    LineStripWithAdjacency,
    Triangles,
    TriangleStrip {
        is_reversed: bool,
    },
    TriangleFan,
    /// Every second vertex is a neighbour, which only a geometry shader sees.
    TrianglesWithAdjacency,
    TriangleStripWithAdjacency,
    Quads,
    QuadStrip,
    Rectangles,
    /// With the number of control points in each.
    Patches(usize),
}

impl Assembly {
    /// `None` for a number that no topology has.
    pub fn of(topology: u8) -> Option<Self> {
        Some(match topology {
            0x01 | 0x11 => Self::Points,
            0x02 => Self::Lines,
            0x03 | 0x12..=0x14 => Self::LineStrip,
            0x04 => Self::Triangles,
            0x05 => Self::TriangleStrip { is_reversed: false },
            // A polygon is convex, so it is a fan.
            0x06 | 0x0e | 0x16 => Self::TriangleFan,
            0x07 => Self::Quads,
            0x08 => Self::QuadStrip,
            0x09 => Self::LinesWithAdjacency,
            0x0a => Self::LineStripWithAdjacency,
            0x0b => Self::TrianglesWithAdjacency,
            0x0c => Self::TriangleStripWithAdjacency,
            0x0d => Self::TriangleStrip { is_reversed: true },
            super::work::RECTANGLE_LIST => Self::Rectangles,
            0x10 => Self::LineLoop,
            0x20..=0x3f => Self::Patches(usize::from(topology) - 0x1f),
            _ => return None,
        })
    }

    /// The shapes of `run`, which holds no restart. Vertices that complete no shape are left out, as the hardware does.
    pub fn join<T: Copy>(self, run: &[T]) -> Vec<Primitive<T>> {
        use Primitive::{Line, Point, Rectangle, Triangle};
        let each = |count: usize| run.chunks_exact(count);
        let halves = |[a, b, c, d]: [T; 4]| [Triangle([a, b, c]), Triangle([a, c, d])];
        match self {
            Self::Points => run.iter().copied().map(Point).collect(),
            Self::Lines => each(2).map(|v| Line([v[0], v[1]])).collect(),
            Self::LineStrip => run.windows(2).map(|v| Line([v[0], v[1]])).collect(),
            Self::LineLoop => {
                let mut lines = Self::LineStrip.join(run);
                if let [first, .., last] = *run {
                    lines.push(Line([last, first]));
                }
                lines
            }
            Self::LinesWithAdjacency => each(4).map(|v| Line([v[1], v[2]])).collect(),
            Self::LineStripWithAdjacency => run.windows(4).map(|v| Line([v[1], v[2]])).collect(),
            Self::Triangles | Self::Patches(3) => {
                each(3).map(|v| Triangle([v[0], v[1], v[2]])).collect()
            }
            Self::TriangleStrip { is_reversed } => strip(run, is_reversed),
            Self::TriangleFan => {
                let rim = run.windows(2).skip(1);
                rim.map(|v| Triangle([run[0], v[0], v[1]])).collect()
            }
            Self::TrianglesWithAdjacency => each(6).map(|v| Triangle([v[0], v[2], v[4]])).collect(),
            Self::TriangleStripWithAdjacency => {
                strip(&Vec::from_iter(each(2).map(|v| v[0])), false)
            }
            Self::Quads => each(4)
                .flat_map(|v| halves([v[0], v[1], v[2], v[3]]))
                .collect(),
            Self::QuadStrip => {
                let quads = run.windows(4).step_by(2);
                quads
                    .flat_map(|v| halves([v[0], v[1], v[3], v[2]]))
                    .collect()
            }
            Self::Rectangles => each(3).map(|v| Rectangle([v[0], v[1], v[2]])).collect(),
            // Only the tessellation shaders know how control points hang together.
            Self::Patches(points) => each(points).flatten().copied().map(Point).collect(),
        }
    }
}

/// Every second triangle is turned round, so that all face the same way.
fn strip<T: Copy>(run: &[T], is_reversed: bool) -> Vec<Primitive<T>> {
    let triangle = |(number, v): (usize, &[T])| {
        if (number % 2 == 1) == is_reversed {
            Primitive::Triangle([v[0], v[1], v[2]])
        } else {
            Primitive::Triangle([v[1], v[0], v[2]])
        }
    };
    run.windows(3).enumerate().map(triangle).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each shape as the digits of its corners.
    fn shapes(topology: u8, vertices: u8) -> String {
        let run = Vec::from_iter((0..vertices).map(|number| char::from(b'0' + number)));
        let shapes = Assembly::of(topology).unwrap().join(&run);
        let corners = shapes.iter().map(|shape| match shape {
            Primitive::Point(corner) => corner.to_string(),
            Primitive::Line(corners) => String::from_iter(corners),
            Primitive::Triangle(corners) | Primitive::Rectangle(corners) => {
                String::from_iter(corners)
            }
        });
        Vec::from_iter(corners).join(" ")
    }

    #[test]
    fn vertices_are_joined_as_the_graphics_apis_say() {
        for (topology, vertices, expected) in [
            (0x01, 3, "0 1 2"),
            (0x02, 5, "01 23"),
            (0x03, 4, "01 12 23"),
            (0x04, 8, "012 345"),
            (0x05, 5, "012 213 234"),
            (0x06, 5, "012 023 034"),
            (0x07, 9, "012 023 456 467"),
            (0x08, 7, "013 032 235 254"),
            (0x09, 9, "12 56"),
            (0x0a, 5, "12 23"),
            (0x0b, 7, "024"),
            (0x0c, 9, "024 426"),
            (0x0d, 4, "102 123"),
            (0x10, 3, "01 12 20"),
            (0x21, 5, "0 1 2 3"),
            (0x22, 6, "012 345"),
        ] {
            assert_eq!(shapes(topology, vertices), expected, "{topology:#x}");
        }
    }

    #[test]
    fn a_lone_vertex_makes_only_a_point() {
        let points = [0x01, 0x11, 0x20];
        for topology in (0..=u8::MAX).filter(|number| Assembly::of(*number).is_some()) {
            assert_eq!(shapes(topology, 0), "");
            assert_eq!(shapes(topology, 1) == "0", points.contains(&topology));
        }
    }
}
