//! The avatar's Opportunities, or the answers to a question, as a strip of buttons.

use bevy::prelude::*;
use bevy_drama_princess::OpenStage;
use bevy_drama_princess::drama_princess::{Actor, Choice, Command, Name, ObjectId, Stage, Value};

use super::dialogue::{self, Dialogue};
use super::status;
use super::style::{GOLD, INK, PAPER, card, spoken, words};
use crate::controls::{Approached, gait};
use crate::looks::{Looks, Menu};

const MOST_BUTTONS: usize = 9;
/// Keeps one nearby object from filling the whole strip.
const MOST_PER_OBJECT: usize = 4;
const MOST_TASKS: usize = 3;
const REFRESH_SECONDS: f32 = 0.5;
const DIGITS: [KeyCode; MOST_BUTTONS] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

#[derive(Component, Default)]
pub struct Strip {
    avatar: Option<ObjectId>,
    entries: Vec<Entry>,
    refresh_at: f32,
}

#[derive(Component, Clone, PartialEq)]
pub struct Entry {
    pub label: String,
    pub detail: String,
    pick: Pick,
}

#[derive(Clone, PartialEq)]
enum Pick {
    Choice(Name, Option<ObjectId>),
    Accept,
    Decline,
    Answer(Value),
}

pub fn spawn(mut commands: Commands) {
    let foot = Node {
        position_type: PositionType::Absolute,
        left: px(10),
        right: px(10),
        bottom: px(10),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        row_gap: px(6),
        ..default()
    };
    let strip = Node {
        width: percent(100),
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        column_gap: px(5),
        row_gap: px(5),
        ..default()
    };
    commands.spawn((
        foot,
        GlobalZIndex(1),
        children![dialogue::subtitles(), status::line(), (Strip::default(), strip)],
    ));
}

pub fn refresh(
    mut commands: Commands,
    (stage, looks, time): (OpenStage, Res<Looks>, Res<Time<Real>>),
    (dialogue, approached): (Res<Dialogue>, Res<Approached>),
    strip: Single<(Entity, &mut Strip)>,
    buttons: Query<&Interaction, With<Entry>>,
) {
    let (entity, mut strip) = strip.into_inner();
    let avatar = stage.avatar(0).filter(|_| stage.performances().next().is_none());
    let id = avatar.map(|avatar| avatar.id());
    let replies = answers(&dialogue).or_else(|| invitation(&stage, &avatar?));
    let shows_replies =
        strip.entries.first().is_some_and(|it| !matches!(it.pick, Pick::Choice(..)));
    // Do not refresh while the pointer is on a button, or the button could move away.
    let is_aimed_at = buttons.iter().any(|button| *button != Interaction::None);
    let is_due = time.elapsed_secs() >= strip.refresh_at && !is_aimed_at;
    if !is_due && id == strip.avatar && replies.is_none() && !shows_replies {
        return;
    }
    let approached = approached.0.as_ref().and_then(|name| stage.find(name));
    let menu = || {
        let entries = opportunities(&stage, &avatar?, &looks.menu, approached);
        let is_still = id == strip.avatar && Vec3::from(avatar?.velocity()).length() < 0.1;
        Some(if is_still { keep_places(&strip.entries, &entries) } else { entries })
    };
    let entries = replies.or_else(menu).unwrap_or_default();
    if entries != strip.entries {
        commands.entity(entity).despawn_children();
        for (index, entry) in entries.iter().enumerate() {
            commands.spawn((ChildOf(entity), button(index, entry)));
        }
    }
    *strip = Strip { avatar: id, entries, refresh_at: time.elapsed_secs() + REFRESH_SECONDS };
}

/// Passers-by would otherwise change every button's digit just as the player presses it.
fn keep_places(old: &[Entry], new: &[Entry]) -> Vec<Entry> {
    let mut added = new.iter().filter(|entry| !old.contains(entry));
    let kept: Vec<_> = old
        .iter()
        .filter_map(|it| if new.contains(it) { Some(it) } else { added.next() })
        .collect();
    kept.into_iter().chain(added).cloned().collect()
}

fn answers(dialogue: &Dialogue) -> Option<Vec<Entry>> {
    let entry = |(text, value): &(String, Value)| Entry {
        label: text.clone(),
        detail: "answer".into(),
        pick: Pick::Answer(value.clone()),
    };
    Some(dialogue.question()?.options.iter().map(entry).collect())
}

fn invitation(stage: &Stage, avatar: &Actor) -> Option<Vec<Entry>> {
    let invitation = avatar.invitation()?;
    let detail = spoken(&format!("{}: {}?", stage.name(invitation.from)?, invitation.behaviour));
    let entry = |label: &str, pick| Entry { label: label.into(), detail: detail.clone(), pick };
    Some(vec![entry("Yes", Pick::Accept), entry("No", Pick::Decline)])
}

/// The offers of the approached object lead. Then comes the nearest of each of `menu.first`, and then what is nearest.
fn opportunities(
    stage: &Stage,
    avatar: &Actor,
    rules: &Menu,
    approached: Option<ObjectId>,
) -> Vec<Entry> {
    let is = |choice: &Choice, name: &String| choice.behaviour.as_str() == name;
    let mut menu = stage.menu(avatar.id()).unwrap_or_default();
    menu.retain(|choice| !rules.hide.iter().any(|name| is(choice, name)));
    let (offers, tasks): (Vec<_>, Vec<_>) = menu.iter().partition(|choice| choice.object.is_some());
    let tasks = &tasks[..tasks.len().min(MOST_TASKS)];

    let mut wanted: Vec<_> = offers.iter().copied().filter(|it| it.object == approached).collect();
    wanted.sort_by_key(|choice| rules.first.iter().take_while(|name| !is(choice, name)).count());
    wanted.truncate(MOST_PER_OBJECT);
    let first = rules.first.iter().filter_map(|name| menu.iter().find(|choice| is(choice, name)));
    let by_object = offers.chunk_by(|one, next| one.object == next.object);
    let nearest = by_object.flat_map(|offers| offers.iter().copied().take(MOST_PER_OBJECT));

    let mut shown = Vec::new();
    for choice in wanted.into_iter().chain(first).chain(nearest) {
        if shown.len() + tasks.len() < MOST_BUTTONS
            && !shown.contains(&choice)
            && !tasks.contains(&choice)
        {
            shown.push(choice);
        }
    }
    let entry = |choice: &&Choice| Entry {
        label: capitalised(spoken(&choice.label)),
        detail: choice.object.and_then(|id| stage.name(id)).map_or("alone".into(), spoken),
        pick: Pick::Choice(choice.behaviour.clone(), choice.object),
    };
    shown.iter().chain(tasks).map(entry).collect()
}

fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

fn button(index: usize, entry: &Entry) -> impl Bundle {
    let key = if index < MOST_BUTTONS { format!("[{}] ", index + 1) } else { String::new() };
    (
        entry.clone(),
        Button,
        Node { flex_direction: FlexDirection::Column, align_items: AlignItems::Center, ..card() },
        BackgroundColor(PAPER),
        children![words(&entry.label, 15.0, INK), words(key + &entry.detail, 12.0, INK)],
    )
}

pub fn press(
    stage: OpenStage,
    keys: Res<ButtonInput<KeyCode>>,
    strip: Single<&Strip>,
    mut dialogue: ResMut<Dialogue>,
    mut buttons: Query<(&Entry, &Interaction, &mut BackgroundColor), Changed<Interaction>>,
) {
    let typed = DIGITS.iter().zip(&strip.entries).find(|(key, _)| keys.just_pressed(**key));
    let mut pick = typed.map(|(_, entry)| entry.pick.clone());
    for (entry, interaction, mut background) in &mut buttons {
        background.0 = if *interaction == Interaction::None { PAPER } else { GOLD };
        if *interaction == Interaction::Pressed {
            pick = Some(entry.pick.clone());
        }
    }
    let avatar = stage.avatar(0).map(|avatar| avatar.id());
    let command = pick.and_then(|pick| match pick {
        Pick::Choice(behaviour, object) => {
            let choose = Command::choose(avatar?, behaviour).gait(gait(&keys));
            Some(object.into_iter().fold(choose, |choose, object| choose.object(object)))
        }
        Pick::Accept => Some(Command::accept(avatar?)),
        Pick::Decline => Some(Command::decline(avatar?)),
        Pick::Answer(value) => dialogue.answer(&value),
    });
    if let Some(command) = command {
        stage.send(command);
    }
}
