//! The keys, as `?` lists them.

/// Titles, each with its keys and what they do.
pub(super) const HELP: [(&str, &[(&str, &str)]); 5] = [
    (
        "Move",
        &[
            ("↓ ↑  j k", "a line; the wheel moves three"),
            (
                "PgDn PgUp  Space b",
                "a screen; Ctrl-D and Ctrl-U move half",
            ),
            ("Home End  g G", "first and last line"),
            ("] [", "next and previous draw"),
            ("} {", "next and previous pass or submission; or section"),
            (
                "e E  H",
                "next, previous problem or finding; the hung command",
            ),
            ("Enter", "follow a pointer: batch, state, kernel or buffer"),
            ("Backspace", "return from a pointer, jump or search"),
        ],
    ),
    (
        "Find",
        &[
            (
                "/TEXT  n N",
                "search commands, fields and state, in any letter case",
            ),
            ("* #", "next and previous command of this name"),
            (
                ":draw N  :submission N",
                "jump; N counts from 0, or is \"last\"",
            ),
            (":frame N  :pass N", "the same in the tree of frames"),
            (":0xADDRESS", "the command there, or else the memory"),
            (
                ":memory ADDRESS",
                "memory, as it is at the selected command",
            ),
            (
                "Esc",
                "cancel a search; leave the pane; clear the highlight",
            ),
        ],
    ),
    (
        "Show",
        &[
            ("p", "the tree of frames and passes, or of submissions"),
            (
                "1 2 3 4",
                "brief state or fields, all state, shaders, memory",
            ),
            ("5 6 7", "resources, mesh, a hang dump's registers"),
            ("Tab  z", "switch between tree and pane; fill the screen"),
            ("← →  h l", "fold and unfold; in a pane, scroll sideways"),
            ("-", "fold everything, or unfold it again"),
            (
                ":only NAME  :where TEST",
                "filter as the flags do; :engine too; no value lifts",
            ),
            ("d  o", "only draws; only what the filters select"),
            ("c", "only state that changed since the previous draw"),
            ("0  x", "hide fields that are zero; show dwords"),
            ("f", "memory as floats or hex"),
        ],
    ),
    (
        "Previews",
        &[
            ("v V  y Y", "next and previous level; layer, face or slice"),
            (
                "s S  a",
                "next and previous sample; before or after the draw",
            ),
            (
                "r R  t T  v V",
                "turn a mesh; tilt it; take another position element",
            ),
        ],
    ),
    (
        "Other",
        &[
            ("m", "leave the mouse to the terminal, to select text"),
            ("Ctrl-L  Ctrl-Z", "redraw; suspend"),
            ("?  q", "these keys; quit"),
        ],
    ),
];
