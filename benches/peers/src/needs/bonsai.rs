//! bonsai-bt: a tree for each actor. One loop serves all four needs, which keeps the tree smallest.

use bonsai_bt::Behavior::{Action, Wait, WaitForever, While};
use bonsai_bt::{ActionArgs, BT, Event, RUNNING, Success, UpdateArgs};

use super::rules::{DT, Person, Places, STAY_SECONDS};
use crate::Fallible;
use crate::rounds::Simulation;

#[derive(Clone)]
enum Act {
    AwaitNeed,
    Walk,
    Satisfy,
}

struct Blackboard<P: Places> {
    person: Person,
    errand: P::Errand,
}

pub struct Trees<P: Places> {
    places: P,
    trees: Vec<BT<Act, Blackboard<P>>>,
    actions: u64,
}

impl<P: Places> Trees<P> {
    pub fn new(people: impl Iterator<Item = Person>, places: P) -> Self {
        let stay = Wait(STAY_SECONDS.into());
        let serve = vec![Action(Act::AwaitNeed), Action(Act::Walk), stay, Action(Act::Satisfy)];
        let life = While(Box::new(WaitForever), serve);
        let trees = people.map(|person| {
            BT::new(life.clone(), Blackboard { person, errand: P::Errand::default() })
        });
        Self { places, trees: trees.collect(), actions: 0 }
    }
}

impl<P: Places> Simulation for Trees<P> {
    fn tick(&mut self) -> Fallible<()> {
        let update: Event = UpdateArgs { dt: DT.into() }.into();
        let mut act = |args: ActionArgs<Event, Act>, board: &mut Blackboard<P>| match args.action {
            Act::AwaitNeed if self.places.choose_if_in_need(&board.person, &mut board.errand) => {
                (Success, args.dt)
            }
            Act::Walk if board.person.walk_to(P::destination(&board.errand)) => (Success, 0.0),
            Act::AwaitNeed | Act::Walk => RUNNING,
            Act::Satisfy => {
                self.places.finish(&mut board.person, &board.errand);
                self.actions += 1;
                (Success, args.dt)
            }
        };
        for tree in &mut self.trees {
            tree.blackboard_mut().person.grow_needs();
            tree.tick(&update, &mut act);
        }
        Ok(())
    }

    fn actions(&self) -> u64 {
        self.actions
    }
}
