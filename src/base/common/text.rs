//! Text from files, which may be anything.

pub(crate) const IS_UTF16: &str = "this file is UTF-16: save it as UTF-8";
pub(crate) const NOT_UTF8: &str = "this is not UTF-8: save the file as UTF-8";

/// By its byte-order mark.
pub(crate) fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// A file's words must not steer a terminal, nor break a line.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
