//! All that a tick reads besides its state. Every call into the game goes through here.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::sync::{Mutex, PoisonError};

use super::cue::{Cue, Moment, Progress, Question, StepCue};
use super::registry::{Bindings, Callback, SharedHost};
use super::thread_pool::ThreadPool;
use crate::base::{GameId, ObjectId, Type, Value};
use crate::content::Content;
use crate::message::Command;
use crate::navigation::Ground;
use crate::state::{GameCall, Lane, State, ThreadId};

pub(crate) struct Env<'a> {
    pub(crate) content: &'a Content,
    pub(crate) ground: &'a Ground,
    bindings: &'a Bindings,
    pool: Option<&'a ThreadPool>,
    /// A callback is never handed the `Env`, so this is never borrowed twice.
    host: RefCell<&'a mut dyn Any>,
    /// What pure callbacks read in place of `host`, in a shared job.
    shared_host: Option<&'a SharedHost>,
    questions: Cell<u32>,
    /// What the game has answered, if that is being recorded.
    answers: Option<RefCell<Vec<Answer>>>,
}

/// What one of the game's callbacks gave back.
pub(crate) enum Answer {
    Value(Option<Value>),
    Step { progress: Progress, memory: Vec<u8>, commands: Vec<Command> },
}

impl<'a> Env<'a> {
    pub(crate) fn new(
        content: &'a Content,
        ground: &'a Ground,
        bindings: &'a Bindings,
        host: &'a mut dyn Any,
    ) -> Self {
        Self {
            content,
            ground,
            bindings,
            pool: None,
            host: RefCell::new(host),
            shared_host: None,
            questions: Cell::new(0),
            answers: None,
        }
    }

    pub(crate) fn with_pool(self, pool: &'a ThreadPool) -> Self {
        Self { pool: Some(pool), ..self }
    }

    /// Runs jobs on the thread pool. They must not call the game. A thread takes `chunk_size` jobs at a time.
    pub(crate) fn share<T: Send>(
        &self,
        jobs: &mut [T],
        chunk_size: usize,
        work: impl Fn(&Env, &mut T) + Sync,
    ) {
        let Self { content, ground, bindings, .. } = *self;
        let work_through = |jobs: &mut [T]| {
            let mut no_host = ();
            let env = Env::new(content, ground, bindings, &mut no_host);
            jobs.iter_mut().for_each(|job| work(&env, job));
        };
        match self.pool {
            Some(pool) => pool.share(jobs, chunk_size, work_through),
            None => work_through(jobs),
        }
    }

    /// As [`Env::share`], for jobs that may ask for the game's values and factors. Unless all of those are pure, the
    /// jobs run on this thread.
    pub(crate) fn share_asking<T: Send>(
        &self,
        jobs: &mut [T],
        chunk_size: usize,
        work: impl Fn(&Env, &mut T) + Sync,
    ) {
        let host = self.host.borrow();
        let Some((pool, shared_host)) =
            self.pool.and_then(|pool| Some((pool, self.bindings.share(&**host)?)))
        else {
            drop(host);
            return jobs.iter_mut().for_each(|job| work(self, job));
        };
        let Self { content, ground, bindings, .. } = *self;
        let (is_recorded, recorded) = (self.answers.is_some(), Mutex::new(Vec::new()));
        pool.share(jobs, chunk_size, |jobs| {
            let mut no_host = ();
            let env = Env::new(content, ground, bindings, &mut no_host).recording(is_recorded);
            let env = Env { shared_host: Some(shared_host), ..env };
            jobs.iter_mut().for_each(|job| work(&env, job));
            let answers = env.into_answers();
            if !answers.is_empty() {
                let mut recorded = recorded.lock().unwrap_or_else(PoisonError::into_inner);
                recorded.push((jobs.as_ptr().addr(), answers));
            }
        });
        // A replay asks on one thread, so it needs the answers in the order of the jobs.
        let mut recorded = recorded.into_inner().unwrap_or_else(PoisonError::into_inner);
        recorded.sort_unstable_by_key(|(address, _)| *address);
        for answer in recorded.into_iter().flat_map(|(_, answers)| answers) {
            self.record(|| answer);
        }
    }

    /// Changes whenever the game is asked for a value or a factor.
    pub(crate) fn questions(&self) -> u32 {
        self.questions.get()
    }

    pub(crate) fn recording(self, is_on: bool) -> Self {
        Self { answers: is_on.then(RefCell::default), ..self }
    }

    pub(crate) fn into_answers(self) -> Vec<Answer> {
        self.answers.map(RefCell::into_inner).unwrap_or_default()
    }

    fn record(&self, answer: impl FnOnce() -> Answer) {
        if let Some(answers) = &self.answers {
            answers.borrow_mut().push(answer());
        }
    }

    /// Asks for a value or a factor.
    pub(crate) fn ask(&self, state: &State, id: GameId, question: Question) -> Option<Value> {
        self.questions.set(self.questions.get().wrapping_add(1));
        let (content, mut host) = (self.content, self.host.borrow_mut());
        let value = match &self.bindings.0[id] {
            Callback::Value(read) => read(&mut Cue { state, content, host: *host, question }),
            Callback::Pure { read, .. } => {
                let host = self.shared_host.map_or(&**host, |shared| shared as &dyn Any);
                read(&Cue { state, content, host: &mut (), question }, host)
            }
            Callback::Step(_) => return None,
        };
        let value = value.filter(|value| value.check(Type::Any).is_ok());
        self.record(|| Answer::Value(value.clone()));
        value
    }

    pub(crate) fn run_step(
        &self,
        state: &mut State,
        (actor, lane): (ObjectId, Lane),
        call: &mut GameCall,
        moment: Moment,
    ) -> Progress {
        let Callback::Step(run) = &self.bindings.0[call.step] else { return Progress::Failed };
        let (row, last_ran) = (state.row(actor), call.ran);
        call.ran = row.map_or(call.ran, |row| state.clock(row));
        let frame = row.and_then(|row| state.frame(ThreadId { row, lane }));
        let question = Question {
            actor: Some(actor),
            object: frame.and_then(|frame| frame.object_id()),
            behaviour: frame.map(|frame| frame.behaviour),
            arguments: &[],
        };
        let mut host = self.host.borrow_mut();
        let mut cue = StepCue {
            cue: Cue { state, content: self.content, host: *host, question },
            actor,
            moment,
            data: &call.data,
            memory: &mut call.memory,
            elapsed: (call.ran - call.began).seconds(),
            dt: (call.ran - last_ran).seconds(),
            commands: Vec::new(),
        };
        let progress = run(&mut cue);
        let commands = cue.commands;
        self.record(|| Answer::Step {
            progress,
            memory: call.memory.clone(),
            commands: commands
                .iter()
                .filter(|command| !command.is_outside_story())
                .cloned()
                .collect(),
        });
        state.deferred.extend(commands);
        progress
    }
}
