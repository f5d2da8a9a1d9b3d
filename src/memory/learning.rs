//! Coming to know of a deed: what it does to an opinion, and what is forgotten to make room.

use super::known::{freshness, known, told};
use crate::base::{DeedId, ObjectId, Row, Time, make_room};
use crate::content::Content;
use crate::feelings;
use crate::message::{EventKind, InfluenceKind};
use crate::state::{InfluenceSource, JudgedDeed, KnownDeed, Occurrence, Party, State};

/// What hearsay counts for, beside seeing.
const HEARSAY: f32 = 0.5;
/// What each repeat of a deed by one doer counts for, beside the one before.
const REPEAT: f32 = 0.75;
/// How many `Memory::judged` deeds are kept, for each deed that fits.
const JUDGED_FOR_EACH: usize = 4;

pub(crate) fn party(state: &State, id: ObjectId) -> Party {
    Party { id, name: state.objects[id].name.clone() }
}

/// Numbers a deed that is done now.
pub(crate) fn occur(
    state: &mut State,
    deed: DeedId,
    doer: ObjectId,
    target: Option<ObjectId>,
) -> Occurrence {
    state.deeds_done += 1;
    let (doer, target) = (party(state, doer), target.map(|target| party(state, target)));
    Occurrence { deed, number: state.deeds_done, doer, target, at: state.now }
}

/// The actor sees the deed, or hears of it `from` another. It makes no difference if it knew already.
pub(crate) fn learn(
    state: &mut State,
    content: &Content,
    row: Row,
    what: &Occurrence,
    from: Option<Party>,
) {
    let news = KnownDeed {
        what: what.clone(),
        from,
        shared_with: Default::default(),
        told_in_vain: 0,
        is_planted: false,
    };
    take_in(state, content, row, news, None);
}

/// As `learn`, for the Command with this id.
pub(crate) fn plant(
    state: &mut State,
    content: &Content,
    row: Row,
    (what, from): (Occurrence, Option<Party>),
    command: Option<u64>,
) {
    let shared_with = from.iter().map(|teller| teller.id).collect();
    take_in(
        state,
        content,
        row,
        KnownDeed { what, from, shared_with, told_in_vain: 0, is_planted: true },
        command,
    );
}

fn take_in(state: &mut State, content: &Content, row: Row, news: KnownDeed, command: Option<u64>) {
    let (what, actor) = (news.what.clone(), state.id(row));
    if known(state, content, row).any(|it| it.what.number == what.number) {
        return;
    }
    let judged = state.mind(row).memory.iter().flat_map(|memory| &memory.judged);
    let is_judged = judged.clone().any(|it| it.number == what.number);
    let earlier = known(state, content, row).map(|it| (&it.what).into()).chain(judged.copied());
    let is_alike = |it: &JudgedDeed| (it.deed, it.doer) == (what.deed, what.doer.id);
    let repeats = earlier.filter(is_alike).filter(|it| is_fresh(content, it, state.now)).count();
    let (from, deed, text) =
        (news.from.clone(), &content.deeds[what.deed], told(state, content, &what).text);
    if remember(state, content, row, news) {
        let (deed, from, text) =
            (deed.name.clone(), from.as_ref().map(|teller| teller.id), text.clone());
        state.answer(command, EventKind::Learn { actor, deed, number: what.number, from, text });
    }
    if deed.opinion != 0.0
        && !is_judged
        && what.doer.id != actor
        && state.objects.exists(what.doer.id)
    {
        let (kind, share) = if from.is_some() {
            (InfluenceKind::Heard, HEARSAY)
        } else {
            (InfluenceKind::Saw, 1.0)
        };
        let change = deed.opinion * share * libm::powf(REPEAT, repeats as f32);
        let source = InfluenceSource {
            kind,
            name: Some(deed.name.clone()),
            told_by: from.map(|it| it.name),
        };
        let text = state.scratch.deed_texts.intern(text);
        feelings::judge(state, content, (row, what.doer.id), change, source, text);
    }
}

/// Adds it, and forgets the weakest if that is one too many. Returns whether the new one stays.
fn remember(state: &mut State, content: &Content, row: Row, news: KnownDeed) -> bool {
    let (now, me, room) = (state.now, state.id(row), state.kind(content, row).memory);
    let strength = |KnownDeed { what, .. }: &KnownDeed| {
        let deed = &content.deeds[what.deed];
        let is_own = what.doer.id == me || what.target.as_ref().is_some_and(|it| it.id == me);
        (0.01 + deed.interest + deed.opinion.abs())
            * freshness(content, what, now)
            * if is_own { 2.0 } else { 1.0 }
    };
    let (number, memory) = (news.what.number, state.mind_mut(row).memory_mut());
    memory.deeds.retain(|it| freshness(content, &it.what, now) > 0.0);
    memory.judged.retain(|it| it.number != number && is_fresh(content, it, now));
    make_room(&mut memory.deeds);
    memory.deeds.push(news);
    let learnt = || memory.deeds.iter().enumerate().filter(|(_, it)| !it.is_planted);
    let weakest = learnt().min_by(|a, b| strength(a.1).total_cmp(&strength(b.1)));
    let Some((index, _)) = weakest.filter(|_| learnt().count() > room) else { return true };
    let forgotten = memory.deeds.remove(index).what;
    let stays = forgotten.number != number;
    if content.deeds[forgotten.deed].opinion != 0.0 {
        make_room(&mut memory.judged);
        memory.judged.push((&forgotten).into());
        memory.judged.drain(..memory.judged.len().saturating_sub(JUDGED_FOR_EACH * room));
    }
    stays
}

fn is_fresh(content: &Content, judged: &JudgedDeed, now: Time) -> bool {
    now < judged.at + content.deeds[judged.deed].lasts
}
