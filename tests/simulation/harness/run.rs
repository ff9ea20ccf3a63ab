//! One run: the setup that the dice choose, the traffic, the clearing up and the end.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::Hasher;
use std::rc::Rc;

use acp_sansio::testing::{Dice, Sim};
use acp_sansio::{Config, Limits, Side};
use serde_json::{Value, json};

use super::actor::{CHILDREN, ELICITATIONS, SESSIONS};
use super::link::Faults;
use super::oracle::{Oracle, Oracles};
use super::{Actor, Link, Player, gates, versions};

/// Far more than any run needs, even a byte at a time.
const STEPS: usize = 2_000_000;
/// More often than a client has the fuel to start another turn.
const GIVING_UP: usize = 100;

/// What runs the two ends.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Layer {
    /// Each is a bare connection or has handlers, as the dice say.
    #[default]
    Any,
    Core,
    Dispatcher,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub(crate) layer: Layer,
    /// Prints all that happens.
    pub(crate) verbose: bool,
    /// Fills [`Report::input`].
    pub(crate) record: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Report {
    pub(crate) version: u16,
    /// Of the bytes that each side sent.
    pub(crate) digests: [u64; 2],
    /// The lines that the client read, and those that the agent did.
    pub(crate) input: [Vec<u8>; 2],
    /// The kinds of thing that happened.
    pub(crate) seen: BTreeSet<String>,
}

/// Fails with the first invariant that is broken.
pub(crate) fn simulate(sim: &mut Sim, options: Options) -> Result<Report, String> {
    let mut run = Run::start(sim, options);
    run.settle()?;
    if !run.has_ended() && run.is_agreed() {
        // Either giving up or closing its session has to end a turn that is never reported.
        if !(run.awaits_unreported_turn() && run.closes_get_through() && run.sim.dice().one_in(2)) {
            run.check_at_rest()?;
        }
        run.clear_up()?;
    } else if !run.has_ended() {
        for (actor, player) in &run.ends {
            let usage = player.usage();
            actor.oracle(|oracle| oracle.check_traffic_at_rest(usage));
        }
    }
    run.ends[run.sim.dice().below(2)].1.close();
    run.settle()?;
    for (actor, player) in &run.ends {
        let ended = player.has_ended();
        actor.oracle(|oracle| {
            oracle.require(ended, "the connection was closed, and something still waits");
            oracle.check_ended();
        });
    }
    run.verdict()?;
    let actors = run.ends.each_ref().map(|(actor, _)| actor);
    Ok(Report {
        version: actors[0].version.number,
        digests: actors.map(|it| it.oracle(|oracle| oracle.traffic.digest.finish())),
        input: actors
            .map(|it| it.oracle(|oracle| oracle.traffic.recording.take().unwrap_or_default())),
        seen: actors
            .iter()
            .flat_map(|it| it.oracle(|oracle| std::mem::take(&mut oracle.seen)))
            .collect(),
    })
}

/// Settings, and whether they switch the unstable schema on.
pub(super) fn pick_config(dice: &Dice) -> (Config, bool) {
    let (mut limits, tiny) = (Limits::default(), *dice.pick(&[0, 4, 2, 1]));
    for (limit, choices) in [
        (&mut limits.message, &[1500, 2500][..]),
        (&mut limits.output, &[0, 100, 2000]),
        (&mut limits.input, &[0, 300, 3000]),
        (&mut limits.retained, &[600, 2000, 6000]),
        (&mut limits.requests, &[1, 2, 6]),
        (&mut limits.calls, &[1, 2, 6]),
        (&mut limits.sessions, &[1, 2, 4]),
        (&mut limits.held_updates, &[0, 1, 4]),
        (&mut limits.ids, &[0, 1, 2]),
    ] {
        if dice.one_in(tiny) {
            *limit = *dice.pick(choices);
        }
    }
    let config = Config::default().limits(limits).overlapping_prompts(dice.one_in(3));
    let config = config.adopt_sessions(dice.one_in(4));
    let unstable = dice.one_in(2) && cfg!(feature = "unstable");
    #[cfg(feature = "unstable")]
    let config = config.unstable(unstable);
    (config, unstable)
}

struct Run<'a> {
    sim: &'a mut Sim,
    /// The client, and the agent.
    ends: [(Actor, Box<dyn Player>); 2],
    /// Each end hears all that the other says and nothing else, so they agree on the state.
    faithful: bool,
}

impl<'a> Run<'a> {
    fn start(sim: &'a mut Sim, options: Options) -> Self {
        let dice = sim.dice();
        let version = *dice.pick(&versions());
        let handshake = Rc::new(gates::advertise(version, &dice, *dice.pick(&[0, 0, 8, 2])));
        let first = pick_config(&dice);
        let configs = [first, if dice.one_in(2) { pick_config(&dice) } else { first }];
        let oracle = |side, config| {
            let mut oracle =
                Oracle::new(version, side, config, Value::clone(&handshake), options.verbose);
            oracle.traffic.recording = options.record.then(Vec::new);
            oracle.trace(format_args!("has {config:?}"));
            oracle
        };
        let oracles =
            Oracles::new(oracle(Side::Client, configs[0]), oracle(Side::Agent, configs[1]));
        let ending = dice.below(16);
        let (near, far) = Link::pipes(sim, ending == 15);
        let faults = Faults {
            stalls: *dice.pick(&[0, 8, 2]),
            forgeries: if dice.one_in(3) { 4 } else { 0 },
            failures: if ending == 14 { 30 } else { 0 },
        };
        let mut start = |side, config, pipe| {
            let actor = Actor {
                version,
                side,
                config,
                dice: dice.clone(),
                clock: sim.clock(),
                oracles: oracles.clone(),
                handshake: handshake.clone(),
                fuel: Rc::new(Cell::new(*dice.pick(&[4, 10, 10, 20, 20, 50]))),
                calm: Rc::default(),
                nested: false,
                quits: ending == 12 || ending == 13,
            };
            let ways = version.roles[usize::from(side == Side::Agent)].start;
            let way = match options.layer {
                Layer::Any => dice.below(2),
                Layer::Core => 0,
                Layer::Dispatcher => 1,
            };
            actor.oracle(|oracle| oracle.saw(["core", "dispatcher"][way]));
            let link = Link::new(pipe, &actor, faults);
            (actor.clone(), ways[way](sim, actor, link))
        };
        let ends = [start(Side::Client, configs[0].0, near), start(Side::Agent, configs[1].0, far)];
        let faithful = faults.forgeries == 0 && configs[0] == configs[1];
        ends.iter().for_each(|(actor, _)| actor.oracle(|oracle| oracle.faithful = faithful));
        Self { sim, ends, faithful }
    }

    fn settle(&mut self) -> Result<(), String> {
        for _ in 0..STEPS {
            if !self.sim.step() {
                return Ok(());
            }
            for (actor, player) in &self.ends {
                let usage = player.usage();
                actor.oracle(|oracle| oracle.check_limits(usage));
            }
            self.verdict()?;
        }
        Err("the two sides never come to rest".into())
    }

    fn verdict(&self) -> Result<(), String> {
        self.ends
            .iter()
            .find_map(|(actor, _)| actor.oracle(|it| it.verdict.take()))
            .map_or(Ok(()), Err)
    }

    fn has_ended(&self) -> bool {
        self.ends.iter().any(|(_, player)| player.has_ended())
    }

    fn is_agreed(&self) -> bool {
        self.ends.iter().all(|(actor, _)| actor.oracle(|oracle| oracle.agreed))
    }

    /// A client's handle can wait for the end of a turn that a careless agent never reports.
    fn awaits_unreported_turn(&self) -> bool {
        let (client, player) = &self.ends[0];
        client.oracles.may_leave_a_turn_unreported()
            && client.oracle(|oracle| oracle.order.dispatched)
            && player.usage().calls > 0
    }

    /// A limit, or a side that was misled, can keep a close from getting through.
    fn closes_get_through(&self) -> bool {
        self.faithful && self.ends[0].0.config.limits == Limits::default()
    }

    /// Gives up on unreported turns, as a user would, after which nothing at all may wait.
    fn check_at_rest(&mut self) -> Result<(), String> {
        for _ in 0..GIVING_UP {
            let may_give_up = !(self.ends[0].0.calm.get() && self.closes_get_through());
            if !(may_give_up && self.awaits_unreported_turn()) {
                break;
            }
            SESSIONS.into_iter().chain(CHILDREN).for_each(|it| self.ends[0].1.give_up(it));
            self.settle()?;
        }
        if self.has_ended() {
            return Ok(());
        }
        for (actor, player) in &self.ends {
            let usage = player.usage();
            actor.oracle(|oracle| {
                oracle.trace(format_args!("rests with {usage:?}"));
                oracle.check_at_rest(usage);
            });
        }
        self.verdict()
    }

    /// Closes every session and completes every elicitation, after which nothing may be left.
    fn clear_up(&mut self) -> Result<(), String> {
        for (actor, _) in &self.ends {
            actor.calm.set(true);
            actor.fuel.set(0);
        }
        let Actor { version, handshake, .. } = &self.ends[0].0;
        let closes =
            gates::unadvertised(version, handshake, false, "session/close", &Value::Null, true)
                .is_none();
        for session in SESSIONS.into_iter().chain(CHILDREN) {
            self.send(0, "session/close", true, ("sessionId", session))?;
            if !closes || !self.faithful {
                self.ends.iter().for_each(|(_, player)| player.forget(session));
            }
        }
        for id in ELICITATIONS {
            self.send(1, "elicitation/complete", false, ("elicitationId", id))?;
        }
        self.check_at_rest()?;
        if self.has_ended() {
            return Ok(());
        }
        for (actor, player) in &self.ends {
            // A client can hold an elicitation that its agent never knew of.
            let most =
                if self.faithful || actor.side == Side::Agent { 0 } else { ELICITATIONS.len() };
            let usage = player.usage();
            actor.oracle(|oracle| {
                oracle.require(usage.entries <= most, format_args!("all is closed, but {usage:?}"));
                oracle.saw(if closes && self.faithful { "closed all" } else { "forgot all" });
            });
        }
        self.verdict()
    }

    fn send(
        &mut self,
        end: usize,
        method: &str,
        is_request: bool,
        (key, id): (&str, &str),
    ) -> Result<(), String> {
        let (actor, player) = &self.ends[end];
        let mut message = actor.message(method, is_request, json!({}));
        message.params[key] = id.into();
        player.send(self.sim, message);
        self.settle()
    }
}
