//! The tables of a looks file that say how a world is played. They hold the only names of its content that the demo knows.

use std::collections::BTreeMap;

use bevy_drama_princess::drama_princess::{Library, Stage};
use serde::Deserialize;

use super::Looks;

/// What the keys act on.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    pub avatar: Option<String>,
    pub newcomers: Vec<String>,
    pub drop: Option<String>,
    pub shock: Option<String>,
    cutscene: Option<String>,
}

impl Keys {
    pub fn cutscene<'a>(&'a self, library: &'a Library) -> Option<&'a str> {
        self.cutscene.as_deref().or_else(|| library.cutscenes().next()).filter(|it| !it.is_empty())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clock {
    name: Option<String>,
    /// The Signal that asks to skip its `seconds`.
    pub skip_on: Option<String>,
}

impl Clock {
    pub fn hour(&self, stage: &Stage) -> Option<f32> {
        Some(stage.clock(self.name.as_ref()?)? as f32 % 24.0)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Menu {
    pub first: Vec<String>,
    pub hide: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    /// The avatar's numbers that are shown beside the clock.
    pub purse: Vec<String>,
    /// A text that follows the name of the actor under the pointer.
    pub about: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quest {
    var: String,
    /// By the variable's value.
    hints: BTreeMap<String, Hint>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    pub text: String,
    /// The object to go to.
    pub at: Option<String>,
}

impl Quest {
    pub fn is_there(&self) -> bool {
        !self.hints.is_empty()
    }

    /// There is none without an avatar, or during a cut-scene.
    pub fn hint(&self, stage: &Stage) -> Option<&Hint> {
        stage.avatar(0).filter(|_| stage.performances().next().is_none())?;
        self.hints.get(stage.world_var(&self.var)?.as_text()?)
    }
}

impl Looks {
    /// Checks the names that a Library lists.
    pub fn check(&self, library: &Library) -> Result<(), String> {
        let Self { keys, clock, menu, .. } = self;
        let cutscene = keys.cutscene(library).map(String::from);
        let lists: [(_, &[String], Vec<_>); 7] = [
            ("keys.newcomers", &keys.newcomers, library.kinds().collect()),
            ("keys.drop", keys.drop.as_slice(), library.kinds().collect()),
            ("keys.shock", keys.shock.as_slice(), library.shocks().collect()),
            ("keys.cutscene", cutscene.as_slice(), library.cutscenes().collect()),
            ("clock.name", clock.name.as_slice(), library.clocks().collect()),
            ("menu.first", &menu.first, library.behaviours().collect()),
            ("menu.hide", &menu.hide, library.behaviours().collect()),
        ];
        for (key, names, known) in lists {
            if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
                return Err(format!("`{key}` names `{name}`, and the world has only {known:?}"));
            }
        }
        Ok(())
    }

    /// Checks the names that only a Stage has.
    pub fn check_scene(&self, stage: &Stage) -> Result<(), String> {
        let Self { keys, quest, traits, .. } = self;
        let places = quest.hints.values().flat_map(|hint| &hint.at).map(|at| ("quest.hints", at));
        let mut objects = keys.avatar.iter().map(|name| ("keys.avatar", name)).chain(places);
        let mut vars = traits.purse.iter().chain(&traits.about);
        if let Some((key, name)) = objects.find(|(_, name)| stage.find(name).is_none()) {
            Err(format!("`{key}` names `{name}`, and the scene has no such object"))
        } else if let Some(name) = vars.find(|name| stage.actors().all(|it| it.var(name).is_none()))
        {
            Err(format!("`traits` names `{name}`, and no actor has such a trait"))
        } else if quest.is_there() && stage.world_var(&quest.var).is_none() {
            Err(format!("`quest.var` names `{}`, and the scene has no such variable", quest.var))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::options::Options;

    #[test]
    fn the_shipped_looks_fit_their_worlds() {
        for name in ["village", "garden", "playfarm", "squirrel", "hamster_cage"] {
            let options =
                Options::parse_from(["demo", "--world", &format!("../../behaviours/{name}")]);
            let library = Library::from_files(options.world()).unwrap();
            let (looks, stage) =
                (options.looks(&library).unwrap(), Stage::new(&library, 1).unwrap());
            assert_eq!(looks.check_scene(&stage), Ok(()), "{name}");
            let mut drawn = stage.objects().filter(|object| object.kind() != "scene.door");
            let bare = drawn.find(|object| looks.own(object).is_none());
            assert_eq!(bare.map(|object| object.kind()), None, "{name}");
        }
    }
}
