//! Drama Princess characters in a Bevy game.
