//! What is worked out once for a pack: which doors can meet, and what each room may be used for.

use indexmap::IndexSet;

use super::reach::Heights;
use crate::geometry::{Facing, Pos, Pose, Rotation};
use crate::minecraft::BUILD_HEIGHTS;
use crate::pack::{Choice, Connect, Door, Joint, Pack, Part, Room, RoomDoor, RoomId, Rules, Uses};
use crate::plan::{Role, shared_cell};

/// A cap with a door of one of these types fits a door of any type.
const UNIVERSAL_CAP_KINDS: [&str; 2] = [Door::DEFAULT_KIND, "fallback"];

/// A pack's rooms and doors, in tables that the search can read quickly.
pub struct Catalog<'a> {
    pub pack: &'a Pack,
    pub rules: Rules,
    /// Whether rooms that a player can fall out of are left out.
    pub bars_falls: bool,
    /// By [`RoomId`].
    room_infos: Vec<RoomInfo>,
    pub classes: Vec<DoorClass>,
    pub door_count: usize,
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
pub struct RoomInfo {
    pub size: Pos,
    pub uses: Uses,
    pub doors: Vec<DoorInfo>,
    /// Where its lowest layer may be.
    pub floors: Heights,
}

/// A door as the search sees it.
pub struct DoorInfo {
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
pub struct DoorClass {
    pub attachments: Vec<Attachment>,
    pub caps: Vec<Attachment>,
}

/// One way to put a room at a door.
#[derive(Clone, Copy, Debug)]
pub struct Attachment {
    pub room: RoomId,
    pub door: u32,
    /// That door's [`DoorInfo::number`].
    pub pack_door: u32,
    /// Across a vertical door, its turn relative to the room that it joins. A sideways door leaves
    /// no choice.
    pub spin: Rotation,
    /// The part of its room's weight that it carries, so that a room with more doors is no more
    /// likely.
    pub share: f64,
    /// False for a cap that fits only because it fits every type.
    pub is_same_kind: bool,
}

impl DoorInfo {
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
        let mut room_infos = Vec::from_iter(pack.rooms.iter().map(|(id, room)| {
            RoomInfo::new(room, pack.choices[id.index()].floor.clone().into(), |door| {
                let accepts = |rules: &&Connect| {
                    rules.accepts(&room.name, room.manifest.kind.as_deref(), door.id)
                };
                let signature = Signature {
                    kind: &door.kind,
                    vertical: Some(door.facing).filter(|facing| facing.is_vertical()),
                    connect: rule_sets
                        .get_index_of(&&door.connect)
                        .expect("every door's rules are in the set"),
                    accepted_by: rule_sets.iter().map(accepts).collect(),
                };
                signatures.insert_full(signature).0
            })
        }));
        (0..)
            .zip(room_infos.iter_mut().flat_map(|room_info| &mut room_info.doors))
            .for_each(|(number, door_info)| door_info.number = number);
        let door_count = room_infos.iter().map(|room_info| room_info.doors.len()).sum();
        let classes = signatures
            .iter()
            .map(|own| DoorClass::new(own, &signatures, pack, &room_infos))
            .collect();
        let all_banned = |part: Part| {
            room_infos
                .iter()
                .zip(&pack.choices)
                .all(|(room_info, choice)| !part.is_in(room_info.uses) || choice.is_banned())
        };
        let [start, boss, cap] = [Part::Start, Part::Boss, Part::Cap].map(all_banned);
        let has_cap = |quota: &usize| {
            pack.quotas[*quota].rooms.iter().any(|room| room_infos[room.index()].uses.cap)
        };
        let sizes = room_infos
            .iter()
            .filter(|room_info| room_info.uses.is_room())
            .map(|room_info| room_info.size);
        let mut widths = Vec::from_iter(sizes.map(|size| size.x.max(size.z).max(size.y / 2)));
        widths.sort_unstable();
        let catalog = Catalog {
            steady_weights: Vec::new(),
            deepest_change: pack.choices.iter().map(Choice::deepest_change).max().unwrap_or(0),
            usual_width: widths.get(widths.len() / 2).copied().unwrap_or(1),
            widest: widths.last().copied().unwrap_or(1),
            unweighted: Uses { start, boss, cap, ..Uses::default() },
            has_branch_only_rooms: room_infos.iter().any(|room_info| {
                room_info.uses.branch && !room_info.uses.route && room_info.doors.len() > 1
            }),
            room_quotas: (0..pack.quotas.len()).filter(|quota| !has_cap(quota)).collect(),
            quotas_overlap: pack.choices.iter().any(|choice| choice.quotas.len() > 1),
            pack,
            rules,
            bars_falls,
            room_infos,
            classes,
            door_count,
        };
        let steady = catalog.room_ids().zip(&pack.choices).map(|(room, choice)| {
            (choice.deepest_change() == 0)
                .then(|| Part::ALL.map(|part| catalog.weight_at(room, part, 0)))
        });
        Catalog { steady_weights: steady.collect(), ..catalog }
    }

    pub fn room_info(&self, room: RoomId) -> &RoomInfo {
        &self.room_infos[room.index()]
    }

    pub fn door_info(&self, room: RoomId, door: u32) -> &DoorInfo {
        &self.room_info(room).doors[door as usize]
    }

    pub fn room_ids(&self) -> impl Iterator<Item = RoomId> + Clone {
        self.pack.rooms.iter().map(|(id, _)| id)
    }

    /// Whether a room can play a part at any depth.
    pub fn can_play(&self, room: RoomId, part: Part) -> bool {
        let is_banned = || self.pack.choices[room.index()].is_banned() && !self.is_reserve(room);
        part.is_in(self.room_info(room).uses) && (part.is_in(self.unweighted) || !is_banned())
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
        let has_fall = || {
            self.bars_falls && part != Part::Cap && !self.pack.rooms[room].ways().edges.is_empty()
        };
        if !part.is_in(self.room_info(room).uses) || !choice.depth.contains(&depth) || has_fall() {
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
        let mut quotas =
            self.pack.choices[room.index()].quotas.iter().map(|quota| &self.pack.quotas[*quota]);
        quotas.any(|quota| *quota.count.start() > 0 && quota.rooms.iter().all(is_banned))
    }

    /// Whether the rules let a player who came in by one door, or stands at the spawn, go on by
    /// another.
    pub fn passes(&self, room: RoomId, from: Option<u32>, to: u32) -> bool {
        !self.rules.walkable
            || self.pack.rooms[room].ways().passes(from.map(|door| door as usize), to as usize)
    }

    /// What comes of putting a room or a cap at a door.
    pub fn joint(&self, room: RoomId, door: u32, next: Attachment, role: Role) -> &'a Joint {
        let rotation = self.rotation_for(next, self.door_info(room, door).facing, Rotation::NONE);
        let near = RoomDoor { room, door: door as usize };
        self.pack.rooms.joint(
            near,
            RoomDoor { room: next.room, door: next.door as usize },
            rotation,
            role == Role::Cap,
        )
    }

    /// Whether the types, weights and `connect` rules of two doors let the second be put at the
    /// first, in a role.
    pub fn may_join(&self, (room, door): (RoomId, u32), far: (RoomId, u32), role: Role) -> bool {
        let class = &self.classes[self.door_info(room, door).class];
        let attachments = if role == Role::Cap { &class.caps } else { &class.attachments };
        attachments.iter().any(|next| (next.room, next.door) == far)
    }

    /// Whether two rooms are in each other's way.
    pub fn collide(&self, one: (RoomId, Role, Pose), other: (RoomId, Role, Pose)) -> bool {
        let has_box =
            |(_, role, _): (RoomId, Role, Pose)| self.rules.boxes_apart && role != Role::Cap;
        let posed = |(id, _, pose): (RoomId, Role, Pose)| (&self.pack.rooms[id], pose);
        one.2.bounds().overlaps(other.2.bounds())
            && (has_box(one) && has_box(other) || shared_cell(posed(one), posed(other)).is_some())
    }

    /// How a room must turn to meet a door that faces one way, in a room that is turned by
    /// `beside`.
    pub fn rotation_for(&self, next: Attachment, facing: Facing, beside: Rotation) -> Rotation {
        match facing.is_vertical() {
            true => beside.then(next.spin),
            false => {
                Rotation::between(self.door_info(next.room, next.door).facing, facing.opposite())
            }
        }
    }
}

impl RoomInfo {
    fn new<'a>(
        room: &'a Room,
        floors: Heights,
        mut class_of: impl FnMut(&'a Door) -> usize,
    ) -> RoomInfo {
        let size = room.size();
        let is_unweighted = room.doors().iter().all(|door| door.weight == 0.0);
        let doors = room.doors().iter().map(|door| DoorInfo {
            cells: Rotation::ALL.map(|rotation| rotation.cell(door.cell, size)),
            facing: door.facing,
            class: class_of(door),
            number: 0,
            weight: if is_unweighted { 1.0 } else { door.weight },
        });
        let in_world = Heights::from(*BUILD_HEIGHTS.start()..=BUILD_HEIGHTS.end() + 1 - size.y);
        RoomInfo {
            size,
            uses: room.manifest.uses,
            doors: doors.collect(),
            floors: floors.within(in_world),
        }
    }
}

impl DoorClass {
    fn new(
        own: &Signature,
        signatures: &IndexSet<Signature>,
        pack: &Pack,
        room_infos: &[RoomInfo],
    ) -> DoorClass {
        let mut class = DoorClass::default();
        let spins = &Rotation::ALL[..if own.vertical.is_some() { 4 } else { 1 }];
        for ((room, _), room_info) in pack.rooms.iter().zip(room_infos) {
            let first_attachment = class.attachments.len();
            let first_cap = class.caps.len();
            for (door, door_info) in (0..).zip(&room_info.doors) {
                let other = &signatures[door_info.class];
                let agree = own.accepted_by[other.connect] && other.accepted_by[own.connect];
                if other.vertical != own.vertical.map(Facing::opposite) || !agree {
                    continue;
                }
                let is_same_kind = own.kind == other.kind;
                let attachments = spins.iter().map(|&spin| Attachment {
                    room,
                    door,
                    pack_door: door_info.number as u32,
                    spin,
                    share: door_info.weight,
                    is_same_kind,
                });
                if is_same_kind && door_info.weight > 0.0 {
                    class.attachments.extend(attachments.clone());
                }
                if room_info.uses.cap
                    && door_info.weight > 0.0
                    && (is_same_kind || UNIVERSAL_CAP_KINDS.contains(&other.kind))
                {
                    class.caps.extend(attachments);
                }
            }
            for attachments in
                [&mut class.attachments[first_attachment..], &mut class.caps[first_cap..]]
            {
                let total: f64 = attachments.iter().map(|next| next.share).sum();
                attachments.iter_mut().for_each(|next| next.share /= total);
            }
        }
        class
    }
}
