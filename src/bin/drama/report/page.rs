//! Puts the page together from its parts.

use std::io::{self, Write};

use serde::Serialize;

macro_rules! parts {
    ($($name:literal),*) => { [$(include_str!(concat!("page/", $name))),*] };
}

/// Each comes after those that it imports.
const MODULES: [&str; 13] = parts!(
    "words.js",
    "paint.js",
    "run.js",
    "view.js",
    "transport.js",
    "map.js",
    "timeline.js",
    "inspector.js",
    "relationships.js",
    "opinion.js",
    "news.js",
    "spent.js",
    "main.js"
);

pub fn write(run: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    let [frame, style] = parts!("frame.html", "style.css");
    // Escape `<`, so that a name cannot close the script element or open a comment in it.
    let data = serde_json::to_string(run)?.replace('<', "\\u003c");
    write!(out, "{frame}<style>\n{style}</style>\n")?;
    writeln!(out, r#"<script type="application/json" id="data">{data}</script>"#)?;
    writeln!(out, r#"<script type="module">"#)?;
    // Joined into one, the modules need no imports.
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines
        .filter(|line| !line.starts_with("import "))
        .try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(out, "</script>")?;
    out.flush()
}
