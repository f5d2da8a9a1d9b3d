//! `drama check`.

use std::io::{self, Write};
use std::path::PathBuf;

use drama_princess::Library;
use drama_princess::story::counted;

use crate::failure::Failure;
use crate::text::printable;
use crate::world::{World, stage};

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    world: World,
    /// Refuses a world that has warnings
    #[arg(long)]
    strict: bool,
    /// Also warns of what saves made with this earlier version of the world would lose
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
}

impl Check {
    pub fn run(&self) -> Result<(), Failure> {
        let library = Library::from_files(&self.world.path)?;
        let stage = stage(&self.world, &library, 0)?;
        let problems = library.warnings().into_iter().chain(stage.ground_warnings());
        let mut warnings: Vec<_> = problems.map(|problem| problem.to_string()).collect();
        if let Some(path) = &self.against {
            let losses = library.losses_from(&Library::from_files(path)?);
            warnings.extend(
                losses
                    .iter()
                    .map(|loss| printable(&format!("in saves of {}, {loss}", path.display()))),
            );
        }
        if self.strict && !warnings.is_empty() {
            return Err(Failure::Refused(warnings));
        }
        for warning in &warnings {
            writeln!(io::stderr(), "warning: {warning}\n").ok();
        }
        let actors = stage.actors().count();
        let counts = [
            (library.kinds().count(), "kind"),
            (library.behaviours().count(), "behaviour"),
            (library.shocks().count(), "Shock"),
            (library.cutscenes().count(), "cut-scene"),
            (actors, "actor"),
            (stage.objects().count() - actors, "prop"),
        ];
        let mut counts = counts.map(|(count, what)| counted(count, what)).to_vec();
        let memory = [(library.deeds().count(), "deed"), (library.speeches().count(), "speech")];
        let memory = memory.into_iter().filter(|(count, _)| *count > 0);
        counts.splice(4..4, memory.map(|(count, what)| counted(count, what)));
        let counts = counts.join(", ");
        let doubts = match warnings.len() {
            0 => String::new(),
            count => format!(", with {}", counted(count, "warning")),
        };
        Ok(writeln!(io::stdout(), "{} is sound{doubts}: {counts}", self.world.path.display())?)
    }
}
