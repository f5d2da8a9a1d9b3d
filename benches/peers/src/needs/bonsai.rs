//! bonsai-bt: a tree for each actor. One loop serves all four needs, which keeps the tree smallest.

use bonsai_bt::Behavior::{Action, Wait, WaitForever, While};
use bonsai_bt::{ActionArgs, BT, Event, RUNNING, Success, UpdateArgs};

use super::Simulation;
use super::rules::{DT, Need, Person, STAY_SECONDS};
use crate::Fallible;

#[derive(Clone)]
enum Act {
    AwaitNeed,
    Walk,
    Satisfy,
}

struct Blackboard {
    person: Person,
    serving: Need,
}

pub struct Trees {
    trees: Vec<BT<Act, Blackboard>>,
    actions: u64,
}

impl Trees {
    pub fn new(people: impl Iterator<Item = Person>) -> Self {
        let stay = Wait(STAY_SECONDS.into());
        let serve = vec![Action(Act::AwaitNeed), Action(Act::Walk), stay, Action(Act::Satisfy)];
        let life = While(Box::new(WaitForever), serve);
        let trees = people.map(|person| BT::new(life.clone(), Blackboard { person, serving: 0 }));
        Self { trees: trees.collect(), actions: 0 }
    }
}

impl Simulation for Trees {
    fn tick(&mut self) -> Fallible<()> {
        let update: Event = UpdateArgs { dt: DT.into() }.into();
        let mut act = |args: ActionArgs<Event, Act>, board: &mut Blackboard| match args.action {
            Act::AwaitNeed => board.person.pressing_need().map_or(RUNNING, |need| {
                board.serving = need;
                (Success, args.dt)
            }),
            Act::Walk if board.person.walk_to(board.serving) => (Success, 0.0),
            Act::Walk => RUNNING,
            Act::Satisfy => {
                board.person.satisfy(board.serving);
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
