//! Explanations and the report.
