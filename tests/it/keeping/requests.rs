//! What a client can make the authority do, and what it can learn.

use drama_princess::{Broadcast, Command, Error, ErrorKind, Event, EventKind, Replica, Stage};

use super::library;

const WORLD: &str = r#"
kind.person = { actor = true, tasks = [{ do = "muse" }] }
behaviour.muse.stay = [{ narrate = "A secret thought." }, { wait = 9 }]
scene.spawn = [{ name = "ada", kind = "person" }, { name = "bo", kind = "person", at = [3, 0, 0] }, { name = "cy", kind = "person", at = [6, 0, 0] }]
"#;

/// Player 0 has Ada, and player 1 has Bo.
struct Table {
    stage: Stage,
    broadcast: Broadcast,
    replicas: [Replica; 2],
}

impl Table {
    fn new() -> Self {
        Self::of(WORLD)
    }

    fn of(world: &str) -> Self {
        let mut stage = Stage::new(&library(world), 0).unwrap();
        stage.send(Command::avatar("ada"));
        stage.send(Command::avatar("bo").player(1));
        stage.tick(0.1).unwrap();
        let broadcast = Broadcast::new(&stage).unwrap();
        let replicas =
            [(); 2].map(|()| Replica::join(stage.library(), None, &broadcast.welcome()).unwrap());
        Self { stage, broadcast, replicas }
    }

    fn ask(&mut self, player: u32, command: &Command) -> Result<(), Error> {
        let request = self.replicas[0].request(command);
        self.broadcast.admit(&self.stage, player, &request).map(|command| self.stage.send(command))
    }

    /// Returns each player's Events.
    fn tick(&mut self) -> [Vec<Event>; 2] {
        self.stage.tick(0.1).unwrap();
        self.broadcast.follow(&self.stage).unwrap();
        let updates = self.broadcast.updates();
        [0, 1].map(|player| {
            let replica = &mut self.replicas[player];
            replica.receive(&updates.for_player(player as u32)).unwrap();
            assert!(replica.tick().unwrap());
            replica.stage().events().to_vec()
        })
    }

    fn doing(&self, name: &str) -> Option<&str> {
        self.stage.actor(name).unwrap().goal().map(|goal| goal.behaviour)
    }
}

fn rejections(events: &[Event]) -> Vec<(Option<u64>, ErrorKind)> {
    let kind = |event: &Event| match &event.kind {
        EventKind::Rejected { reason, .. } => Some((event.command_id, reason.kind())),
        _ => None,
    };
    events.iter().filter_map(kind).collect()
}

#[test]
fn a_request_is_checked_again_when_it_is_applied() {
    let mut table = Table::new();
    table.stage.send(Command::avatar("cy"));
    table.ask(0, &Command::follow_input("ada", [1.0, 0.0, 0.0]).with_id(3)).unwrap();
    assert_eq!(
        table.tick().map(|events| rejections(&events)),
        [vec![(Some(3), ErrorKind::Forbidden)], vec![]]
    );
    assert_ne!(table.doing("ada"), Some("follow_input"));
}

#[test]
fn a_player_cannot_end_the_authoritys_order_but_can_end_its_own() {
    for order in
        [Command::go_to("ada", [0.0, 0.0, 50.0]), Command::follow_input("ada", [0.0, 0.0, 1.0])]
    {
        let mut table = Table::new();
        table.stage.send(order.with_id(1));
        let stick = |x| Command::follow_input("ada", [x, 0.0, 0.0]);
        for command in [
            Command::release("ada"),
            Command::go_to("ada", "cy"),
            stick(1.0),
            stick(0.0),
            Command::choose("ada", "muse"),
        ] {
            table.ask(0, &command).unwrap();
        }
        assert_eq!(rejections(&table.tick()[0]).len(), 4);
        let ada = table.stage.actor("ada").unwrap();
        assert!(ada.goal().unwrap().command_id == Some(1) && ada.velocity()[2] > 1.0);

        table.stage.send(Command::release("ada"));
        table.ask(0, &stick(1.0)).unwrap();
        table.tick();
        assert_eq!(table.doing("ada"), Some("follow_input"));
        table.ask(0, &Command::release("ada")).unwrap();
        table.tick();
        assert_eq!(table.doing("ada"), None);
    }
}

#[test]
fn ids_are_kept_apart() {
    let mut table = Table::new();
    table.stage.send(Command::go_to("cy", [6.0, 0.0, 9.0]).with_id(7));
    table.ask(0, &Command::go_to("ada", [0.0, 0.0, 9.0]).with_id(7)).unwrap();
    table.ask(1, &Command::go_to("bo", [3.0, 0.0, 9.0]).with_id(7)).unwrap();
    let [first, second] = table.tick();
    let answered = |events: &[Event]| {
        let actor = |event: &Event| match event.kind {
            EventKind::Goal { actor, .. } if event.command_id == Some(7) => table.stage.name(actor),
            _ => None,
        };
        events.iter().filter_map(actor).collect::<Vec<_>>()
    };
    assert_eq!([table.stage.events(), &first, &second].map(answered), [["cy"], ["ada"], ["bo"]]);
    let requests = table.stage.events().iter().filter_map(|event| event.request);
    assert_eq!(
        requests.map(|it| (it.player, it.id)).collect::<Vec<_>>(),
        [(0, Some(7)), (1, Some(7))]
    );
    assert_eq!(table.stage.actor("ada").unwrap().goal().unwrap().command_id, None);
}

#[test]
fn a_player_gets_only_its_own_menus_narration_and_rejections() {
    let mut table = Table::new();
    table.stage.send(Command::despawn("nobody"));
    for command in
        [Command::menu("bo"), Command::choose("bo", "muse"), Command::go_to("bo", "nowhere")]
    {
        table.ask(1, &command).unwrap();
    }
    let is_private = |it: &&Event| {
        matches!(
            it.kind,
            EventKind::Menu { .. } | EventKind::Narration { .. } | EventKind::Rejected { .. }
        )
    };
    let told = table.tick().map(|events| {
        events.iter().filter(is_private).map(|it| it.kind.clone()).collect::<Vec<_>>()
    });
    // Each player near the actor is told its narration.
    assert!(matches!(told[0][..], [EventKind::Narration { player: 0, .. }]), "{told:?}");
    let [
        EventKind::Menu { .. },
        EventKind::Rejected { .. },
        EventKind::Narration { player: 1, .. },
    ] = told[1][..]
    else {
        panic!("{told:?}")
    };
    assert!(!table.broadcast.welcome().windows(6).any(|bytes| bytes == b"secret"));
}

#[test]
fn a_flood_is_refused_and_other_players_and_ordinary_input_are_not() {
    let mut table = Table::new();
    let admitted = (0..1000).filter(|_| table.ask(0, &Command::menu("ada")).is_ok()).count();
    assert_eq!(
        (admitted, table.ask(0, &Command::menu("ada")).unwrap_err().kind()),
        (8, ErrorKind::Limit)
    );
    table.ask(0, &Command::release("ada")).unwrap();
    for _ in 0..100 {
        // 240 sticks a second.
        (0..24).for_each(|_| table.ask(1, &Command::follow_input("bo", [1.0, 0.0, 0.0])).unwrap());
        table.tick();
    }
    table.ask(0, &Command::menu("ada")).unwrap();
}

#[test]
fn the_welcome_does_not_have_the_seed_or_the_state_of_a_generator() {
    let world = library(&WORLD.replace("actor = true", "actor = true, reflexes = false"));
    let [one, other] =
        [1, 2].map(|seed| Broadcast::new(&Stage::new(&world, seed).unwrap()).unwrap().welcome());
    assert_eq!(one, other);
}

#[test]
fn a_request_does_not_take_a_seat_from_an_order_of_the_authority() {
    let world = r#"
        kind = { person.actor = true, seat.offers = [{ do = "sit" }] }
        behaviour.sit = { approach = [{ go = "object" }], stay = [{ wait = 30 }] }
        scene.spawn = [{ name = "ada", kind = "person" }, { name = "bo", kind = "person", at = [9, 0, 0] }, { name = "seat", kind = "seat", at = [0, 0, 2] }]"#;
    let mut table = Table::of(world);
    table.stage.send(Command::perform("bo", "sit").object("seat"));
    table.tick();
    table.ask(0, &Command::choose("ada", "sit").object("seat").with_id(1)).unwrap();
    assert_eq!(rejections(&table.tick()[0]).len(), 1);
    table.tick();
    assert_eq!((table.doing("ada"), table.doing("bo")), (None, Some("sit")));
}

const ERRANDS: &str = r#"
kind.cup.offers = [{ do = "grab", claim = false }, { do = "smash", claim = false }]
kind.person = { actor = true, offers = [{ do = "smash", claim = false }, { do = "hand" }, { do = "ambush" }, { do = "fetch_for_me" }] }
kind.idler = { like = "person", sight = 0 }
cutscene.ambush.tracks.victim = [{ wait = 1 }]
[behaviour]
grab.stay = [{ take = "object" }]
smash.stay = [{ despawn = "object" }]
hand.stay = [{ give = "object" }]
ambush.stay = [{ play_cutscene = "ambush", cast.victim = "object" }]
fetch_for_me = { stay = [{ wait = 0.5 }], partner.stay = [{ despawn = "cup" }] }
admire.stay = [{ wait = 20 }]
fetch.stay = [{ wait = 20 }, { do = "pick" }]
pick.stay = [{ take = "cup" }]
[scene]
spawn = [{ name = "ada", kind = "person" }, { name = "bo", kind = "person", at = [0.9, 0, 0] },
  { name = "cy", kind = "idler", at = [-0.9, 0, 0] }, { name = "cup", kind = "cup", at = [0.4, 0, 0.5] },
  { name = "mug", kind = "cup", at = [0, 0, 5] }]
"#;

#[test]
fn a_requested_step_leaves_alone_what_an_order_of_the_authority_uses() {
    let admire = || Command::perform("bo", "admire");
    let (holding, ask) =
        (Command::take, |what, object| Command::choose("ada", what).object(object));
    for (orders, request) in [
        (vec![admire().object("cup")], ask("grab", "cup")),
        (vec![admire().object("cup")], ask("smash", "cup")),
        (vec![admire().object("cup")], ask("fetch_for_me", "cy")),
        (vec![admire().object("cy")], ask("smash", "cy")),
        (
            vec![admire().object("cup"), holding("ada", "mug"), holding("bo", "cup")],
            ask("hand", "bo"),
        ),
        (vec![admire()], ask("smash", "bo")),
        (vec![admire()], ask("ambush", "bo")),
        (vec![Command::perform("bo", "fetch")], ask("grab", "cup")),
    ] {
        // The same request goes through once the order is over.
        for is_ordered in [true, false] {
            let mut table = Table::of(ERRANDS);
            orders.iter().for_each(|order| table.stage.send(order.clone()));
            if !is_ordered {
                table.stage.send(Command::release("bo"));
            }
            table.tick();
            table.ask(0, &request).unwrap();
            let events: Vec<_> = (0..30).flat_map(|_| table.tick()[0].clone()).collect();
            assert_eq!(rejections(&events), [], "{request:?}");
            let has_effect = events.iter().any(|it| {
                matches!(
                    it.kind,
                    EventKind::Carry { .. }
                        | EventKind::Despawn { .. }
                        | EventKind::Cutscene { .. }
                )
            });
            assert_eq!(has_effect, !is_ordered, "{request:?}");
            assert!(
                !is_ordered || matches!(table.doing("bo"), Some("admire" | "fetch")),
                "{request:?}"
            );
        }
    }
}

#[test]
fn a_player_can_leave_an_act_that_it_accepted() {
    let mut table = Table::of(&ERRANDS.replace("wait = 0.5", "wait = 9"));
    table.stage.send(Command::perform("cy", "fetch_for_me").object("ada"));
    (0..10).for_each(|_| drop(table.tick()));
    for (request, doing) in
        [(Command::accept("ada"), Some("fetch_for_me")), (Command::release("ada"), None)]
    {
        table.ask(0, &request).unwrap();
        table.tick();
        assert_eq!(table.doing("ada"), doing);
    }
}

#[test]
fn a_client_hears_only_of_the_deeds_that_its_avatar_learns() {
    let mut table = Table::of(&format!("{WORLD}deed.secret.radius = 0"));
    table.stage.send(Command::deed("secret", "cy").target("bo"));
    let ids = |events: Vec<Event>| {
        let knowing = events.into_iter().filter_map(|event| match event.kind {
            EventKind::Deed { doer: who, .. } | EventKind::Learn { actor: who, .. } => Some(who),
            _ => None,
        });
        knowing.collect::<Vec<_>>()
    };
    assert_eq!(table.tick().map(ids), [vec![], vec![table.stage.find("bo").unwrap()]]);
}
