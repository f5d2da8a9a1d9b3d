//! Avatars and cut-scenes.
