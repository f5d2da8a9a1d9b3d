//! Puts the page together from its parts.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::Serialize;

macro_rules! parts {
    ($($name:literal),*) => { [$(include_str!(concat!("page/", $name))),*] };
}

/// They share one scope in the page. Only the last does anything when it is loaded.
const MODULES: &[&str] = &parts!(
    "address.js",
    "affection.js",
    "camera.js",
    "clocks.js",
    "course.js",
    "decision.js",
    "failures.js",
    "floors.js",
    "ground.js",
    "inspector.js",
    "keys.js",
    "labels.js",
    "map.js",
    "matrix.js",
    "member.js",
    "news.js",
    "opinion.js",
    "paint.js",
    "panel.js",
    "run.js",
    "sorted.js",
    "spent.js",
    "story.js",
    "timeline.js",
    "transport.js",
    "unused.js",
    "view.js",
    "words.js",
    "main.js"
);

/// On zlib's scale. Higher levels take much longer, and gain little.
const COMPRESSION: u8 = 4;

pub fn write(run: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    let [frame, layout, panels] = parts!("frame.html", "page.css", "panels.css");
    // In Base64, no name can close the script element or open a comment in it.
    let data = BASE64_STANDARD.encode(compress_to_vec_zlib(&serde_json::to_vec(run)?, COMPRESSION));
    write!(out, "{frame}<style>\n{layout}{panels}</style>\n")?;
    writeln!(out, r#"<script type="application/zlib" id="data">{data}</script>"#)?;
    writeln!(out, r#"<script type="module">"#)?;
    // Joined into one, the modules need no imports.
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines
        .filter(|line| !line.starts_with("import "))
        .try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(out, "</script>")?;
    out.flush()
}
