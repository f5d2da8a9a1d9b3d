//! Warnings, the starter world and the schema.
