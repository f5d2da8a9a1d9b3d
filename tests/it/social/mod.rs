//! Feelings, acts for two, company, circles and surprise.
