//! What is worked out once for a pack: which doors can meet, and what each room may be used for.

use indexmap::IndexSet;

use super::reach::Heights;
use crate::geometry::{Facing, Pos, Pose, Rotation};
use crate::minecraft::BUILD_HEIGHTS;
use crate::pack::{Choice, Connect, Door, Joint, Pack, Part, Room, RoomDoor, RoomId, Rules, Uses};
use crate::plan::{Role, shared_cell};

/// A cap with a door of one of these types fits a door of any type.
const UNIVERSAL_CAP_KINDS: [&str; 2] = [Door::DEFAULT_KIND, "fallback"];

pub struct Catalog<'a> {
    pub pack: &'a Pack,
    pub rules: Rules,
    /// Whether rooms that a player can fall out of are left out.
    pub bars_falls: bool,
    /// By [`RoomId`].
    kits: Vec<Kit>,
    pub classes: Vec<Class>,
    pub port_count: usize,
    /// Weight 0 bans a start room, boss room or cap only while another can play that part.
    unweighted: Uses,
    /// By room and then by part, for the rooms whose weight is the same at every depth.
    steady_weights: Vec<Option<[f64; 5]>>,
    pub has_branch_only_rooms: bool,
    /// The quotas that caps cannot go toward.
    pub room_quotas: Vec<usize>,
    /// Whether some room goes toward two quotas at once.
    pub quotas_overlap: bool,
    /// The depth from which on every room's weight stays the same.
    pub deepest_change: u32,
    /// In blocks, of a usual room and of the widest.
    pub usual_width: i32,
    pub widest: i32,
}

/// A room as the search sees it.
pub struct Kit {
    pub size: Pos,
    pub uses: Uses,
    pub ports: Vec<Port>,
    /// Where its lowest layer may be.
    pub floors: Heights,
}

/// A door as the search sees it.
pub struct Port {
    /// In the box after each number of quarter turns.
    pub cells: [Pos; 4],
    pub facing: Facing,
    pub class: usize,
    /// Among the doors of the whole pack.
    pub number: usize,
    /// A door of weight 0 is never linked to a room.
    pub weight: f64,
}

/// Doors that can meet exactly the same doors.
#[derive(Default)]
pub struct Class {
    pub moves: Vec<Move>,
    pub caps: Vec<Move>,
}

/// One way to put a room at a door.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub room: RoomId,
    pub door: u32,
    /// That door's [`Port::number`].
    pub port: u32,
    /// Across a vertical door, its turn relative to the room that it joins. A sideways door leaves no choice.
    pub spin: Rotation,
    /// The part of its room's weight that it carries, so that a room with more doors is no more likely.
    pub share: f64,
    /// False for a cap that fits only because it fits every type.
    pub is_same_kind: bool,
}

impl Port {
    /// The height of the door that meets it, above its room's lowest layer.
    pub fn outside_height(&self) -> i32 {
        self.cells[0].y + self.facing.step().y
    }
}

/// What decides which doors a door can meet.
#[derive(PartialEq, Eq, Hash)]
struct Signature<'a> {
    kind: &'a str,
    /// `None` in a wall.
    vertical: Option<Facing>,
    /// The number of its own `connect` rules.
    connect: usize,
    /// For each set of rules in the pack, whether it accepts this door.
    accepted_by: Vec<bool>,
}

impl<'a> Catalog<'a> {
    pub fn new(pack: &'a Pack, rules: Rules, bars_falls: bool) -> Catalog<'a> {
        let rule_sets = IndexSet::<&Connect>::from_iter(
            pack.rooms.iter().flat_map(|(_, room)| room.doors()).map(|door| &door.connect),
        );
        let mut signatures = IndexSet::new();
        let mut kits = Vec::from_iter(pack.rooms.iter().map(|(id, room)| {
            Kit::new(room, pack.choices[id.index()].floor.clone().into(), |door| {
                let accepts = |rules: &&Connect| rules.accepts(&room.name, room.manifest.kind.as_deref(), door.id);
                let signature = Signature {
                    kind: &door.kind,
                    vertical: Some(door.facing).filter(|facing| facing.is_vertical()),
                    connect: rule_sets.get_index_of(&&door.connect).expect("every door's rules are in the set"),
                    accepted_by: rule_sets.iter().map(accepts).collect(),
                };
                signatures.insert_full(signature).0
            })
        }));
        (0..).zip(kits.iter_mut().flat_map(|kit| &mut kit.ports)).for_each(|(number, port)| port.number = number);
        let port_count = kits.iter().map(|kit| kit.ports.len()).sum();
        let classes = signatures.iter().map(|own| Class::new(own, &signatures, pack, &kits)).collect();
        let all_banned = |part: Part| {
            kits.iter().zip(&pack.choices).all(|(kit, choice)| !part.is_in(kit.uses) || choice.is_banned())
        };
        let [start, boss, cap] = [Part::Start, Part::Boss, Part::Cap].map(all_banned);
        let has_cap = |quota: &usize| pack.quotas[*quota].rooms.iter().any(|room| kits[room.index()].uses.cap);
        let sizes = kits.iter().filter(|kit| kit.uses.is_room()).map(|kit| kit.size);
        let mut widths = Vec::from_iter(sizes.map(|size| size.x.max(size.z).max(size.y / 2)));
        widths.sort_unstable();
        let catalog = Catalog {
            steady_weights: Vec::new(),
            deepest_change: pack.choices.iter().map(Choice::deepest_change).max().unwrap_or(0),
            usual_width: widths.get(widths.len() / 2).copied().unwrap_or(1),
            widest: widths.last().copied().unwrap_or(1),
            unweighted: Uses { start, boss, cap, ..Uses::default() },
            has_branch_only_rooms: kits.iter().any(|kit| kit.uses.branch && !kit.uses.route && kit.ports.len() > 1),
            room_quotas: (0..pack.quotas.len()).filter(|quota| !has_cap(quota)).collect(),
            quotas_overlap: pack.choices.iter().any(|choice| choice.quotas.len() > 1),
            pack,
            rules,
            bars_falls,
            kits,
            classes,
            port_count,
        };
        let steady = catalog.room_ids().zip(&pack.choices).map(|(room, choice)| {
            (choice.deepest_change() == 0).then(|| Part::ALL.map(|part| catalog.weight_at(room, part, 0)))
        });
        Catalog { steady_weights: steady.collect(), ..catalog }
    }

    pub fn kit(&self, room: RoomId) -> &Kit {
        &self.kits[room.index()]
    }

    pub fn port(&self, room: RoomId, door: u32) -> &Port {
        &self.kit(room).ports[door as usize]
    }

    pub fn room_ids(&self) -> impl Iterator<Item = RoomId> + Clone {
        self.pack.rooms.iter().map(|(id, _)| id)
    }

    /// Whether a room can play a part at any depth.
    pub fn can_play(&self, room: RoomId, part: Part) -> bool {
        let is_banned = || self.pack.choices[room.index()].is_banned() && !self.is_reserve(room);
        part.is_in(self.kit(room).uses) && (part.is_in(self.unweighted) || !is_banned())
    }

    /// Whether a room can stand between the start and the boss, or on a branch.
    pub fn is_ordinary(&self, room: RoomId) -> bool {
        self.can_play(room, Part::Route) || self.can_play(room, Part::Branch)
    }

    /// How likely a room is for a part, so many doors from the start; 0 if it may not stand there.
    pub fn weight(&self, room: RoomId, part: Part, depth: u32) -> f64 {
        match self.steady_weights[room.index()] {
            Some(weights) => weights[part as usize],
            None => self.weight_at(room, part, depth),
        }
    }

    fn weight_at(&self, room: RoomId, part: Part, depth: u32) -> f64 {
        let choice = &self.pack.choices[room.index()];
        let has_fall = || self.bars_falls && part != Part::Cap && !self.pack.rooms[room].ways().edges.is_empty();
        if !part.is_in(self.kit(room).uses) || !choice.depth.contains(&depth) || has_fall() {
            return 0.0;
        }
        match choice.weight_at(depth) {
            0.0 if part.is_in(self.unweighted) => 1.0,
            // A room of weight 0 with a `count` appears only to meet it.
            0.0 if self.is_reserve(room) => f64::EPSILON,
            weight => weight,
        }
    }

    /// Whether a room has weight 0, and is in a quota that no room of any weight could meet.
    pub fn is_reserve(&self, room: RoomId) -> bool {
        let is_banned = |room: &RoomId| self.pack.choices[room.index()].is_banned();
        let mut quotas = self.pack.choices[room.index()].quotas.iter().map(|quota| &self.pack.quotas[*quota]);
        quotas.any(|quota| *quota.count.start() > 0 && quota.rooms.iter().all(is_banned))
    }

    /// Whether the rules let a player who came in by one door, or stands at the spawn, go on by another.
    pub fn passes(&self, room: RoomId, from: Option<u32>, to: u32) -> bool {
        !self.rules.walkable || self.pack.rooms[room].ways().passes(from.map(|door| door as usize), to as usize)
    }

    /// What comes of putting a room or a cap at a door.
    pub fn joint(&self, room: RoomId, door: u32, next: Move, role: Role) -> &'a Joint {
        let rotation = self.rotation_for(next, self.port(room, door).facing, Rotation::NONE);
        let near = RoomDoor { room, door: door as usize };
        self.pack.rooms.joint(near, RoomDoor { room: next.room, door: next.door as usize }, rotation, role == Role::Cap)
    }

    /// Whether the types, weights and `connect` rules of two doors let the second be put at the first, in a role.
    pub fn may_join(&self, (room, door): (RoomId, u32), far: (RoomId, u32), role: Role) -> bool {
        let class = &self.classes[self.port(room, door).class];
        let moves = if role == Role::Cap { &class.caps } else { &class.moves };
        moves.iter().any(|next| (next.room, next.door) == far)
    }

    /// Whether two rooms are in each other's way.
    pub fn collide(&self, one: (RoomId, Role, Pose), other: (RoomId, Role, Pose)) -> bool {
        let has_box = |(_, role, _): (RoomId, Role, Pose)| self.rules.boxes_apart && role != Role::Cap;
        let posed = |(id, _, pose): (RoomId, Role, Pose)| (&self.pack.rooms[id], pose);
        one.2.bounds().overlaps(other.2.bounds())
            && (has_box(one) && has_box(other) || shared_cell(posed(one), posed(other)).is_some())
    }

    /// How a room must turn to meet a door that faces one way, in a room that is turned by `beside`.
    pub fn rotation_for(&self, next: Move, facing: Facing, beside: Rotation) -> Rotation {
        match facing.is_vertical() {
            true => beside.then(next.spin),
            false => Rotation::between(self.port(next.room, next.door).facing, facing.opposite()),
        }
    }
}

impl Kit {
    fn new<'a>(room: &'a Room, floors: Heights, mut class_of: impl FnMut(&'a Door) -> usize) -> Kit {
        let size = room.size();
        let is_unweighted = room.doors().iter().all(|door| door.weight == 0.0);
        let ports = room.doors().iter().map(|door| Port {
            cells: Rotation::ALL.map(|rotation| rotation.cell(door.cell, size)),
            facing: door.facing,
            class: class_of(door),
            number: 0,
            weight: if is_unweighted { 1.0 } else { door.weight },
        });
        let in_world = Heights::from(*BUILD_HEIGHTS.start()..=BUILD_HEIGHTS.end() + 1 - size.y);
        Kit { size, uses: room.manifest.uses, ports: ports.collect(), floors: floors.within(in_world) }
    }
}

impl Class {
    fn new(own: &Signature, signatures: &IndexSet<Signature>, pack: &Pack, kits: &[Kit]) -> Class {
        let mut class = Class::default();
        let spins = &Rotation::ALL[..if own.vertical.is_some() { 4 } else { 1 }];
        for ((room, _), kit) in pack.rooms.iter().zip(kits) {
            let (first_move, first_cap) = (class.moves.len(), class.caps.len());
            for (door, port) in (0..).zip(&kit.ports) {
                let other = &signatures[port.class];
                let agree = own.accepted_by[other.connect] && other.accepted_by[own.connect];
                if other.vertical != own.vertical.map(Facing::opposite) || !agree {
                    continue;
                }
                let is_same_kind = own.kind == other.kind;
                let moves = spins.iter().map(|&spin| Move {
                    room,
                    door,
                    port: port.number as u32,
                    spin,
                    share: port.weight,
                    is_same_kind,
                });
                if is_same_kind && port.weight > 0.0 {
                    class.moves.extend(moves.clone());
                }
                if kit.uses.cap && port.weight > 0.0 && (is_same_kind || UNIVERSAL_CAP_KINDS.contains(&other.kind)) {
                    class.caps.extend(moves);
                }
            }
            for moves in [&mut class.moves[first_move..], &mut class.caps[first_cap..]] {
                let total: f64 = moves.iter().map(|next| next.share).sum();
                moves.iter_mut().for_each(|next| next.share /= total);
            }
        }
        class
    }
}
