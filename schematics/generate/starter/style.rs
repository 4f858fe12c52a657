//! Sets of materials that go together.

/// Each material is a block or a mix, as in a stack.
pub struct Materials {
    pub wall: &'static str,
    /// The plinth, the edge of the floor and the frames of doors.
    pub trim: &'static str,
    pub pillar: &'static str,
    pub keystone: &'static str,
    pub floor: &'static str,
    pub inlay: &'static str,
    /// The name that its stairs, slabs and posts begin with.
    pub moulding: &'static str,
    /// The dye of its carpets and banners.
    pub dye: &'static str,
    /// `soul_` for blue flames.
    pub flame: &'static str,
}

impl Materials {
    /// Replaces each `$name` with its material.
    pub fn dress(&self, stack: &str) -> String {
        let Materials { moulding, dye, flame, .. } = self;
        let materials = [
            ("$wall", self.wall.to_owned()),
            ("$trim", self.trim.to_owned()),
            ("$pillar", self.pillar.to_owned()),
            ("$keystone", self.keystone.to_owned()),
            ("$floor", self.floor.to_owned()),
            ("$inlay", self.inlay.to_owned()),
            ("$stairs", format!("{moulding}_stairs")),
            ("$slab", format!("{moulding}_slab")),
            ("$post", format!("{moulding}_wall")),
            ("$carpet", format!("{dye}_carpet")),
            ("$banner", format!("{dye}_wall_banner")),
            ("$glass", format!("{dye}_stained_glass")),
            ("$lamp", format!("{flame}lantern")),
            ("$fire", format!("{flame}campfire")),
        ];
        materials
            .iter()
            .fold(stack.to_owned(), |stack, (name, material)| stack.replace(name, material))
    }
}

pub const KEEP: Materials = Materials {
    wall: "stone_bricks/stone_bricks/stone_bricks/stone_bricks/cracked_stone_bricks/andesite",
    trim: "polished_deepslate",
    pillar: "polished_andesite",
    keystone: "chiseled_stone_bricks",
    floor: "stone/andesite/stone_bricks/stone",
    inlay: "polished_diorite",
    moulding: "stone_brick",
    dye: "red",
    flame: "",
};

pub const TIMBER: Materials = Materials {
    trim: "dark_oak_planks",
    pillar: "stripped_dark_oak_log",
    floor: "spruce_planks",
    inlay: "oak_planks",
    dye: "green",
    ..KEEP
};

pub const MOSSY: Materials = Materials {
    wall: "mossy_stone_bricks/mossy_stone_bricks/stone_bricks/cracked_stone_bricks/mossy_cobblestone",
    trim: "tuff_bricks",
    pillar: "polished_tuff",
    keystone: "chiseled_tuff_bricks",
    floor: "mossy_cobblestone/moss_block/cobblestone/mossy_stone_bricks",
    inlay: "packed_mud/mud_bricks",
    moulding: "mossy_stone_brick",
    dye: "lime",
    flame: "",
};

pub const CRYPT: Materials = Materials {
    wall: "deepslate_bricks/deepslate_bricks/deepslate_bricks/cracked_deepslate_bricks/cobbled_deepslate",
    trim: "deepslate_tiles",
    pillar: "polished_basalt",
    keystone: "chiseled_deepslate",
    floor: "tuff/polished_tuff/tuff_bricks",
    inlay: "calcite",
    moulding: "deepslate_brick",
    dye: "cyan",
    flame: "soul_",
};

pub const FORGE: Materials = Materials {
    wall: "bricks/bricks/bricks/bricks/granite/polished_granite",
    trim: "polished_blackstone_bricks",
    pillar: "polished_basalt",
    keystone: "waxed_chiseled_copper",
    floor: "cobbled_deepslate/polished_deepslate/deepslate_tiles",
    inlay: "waxed_cut_copper/waxed_cut_copper/waxed_exposed_cut_copper",
    moulding: "polished_blackstone_brick",
    dye: "orange",
    flame: "",
};

pub const TEMPLE: Materials = Materials {
    wall: "smooth_sandstone/smooth_sandstone/sandstone/cut_sandstone",
    trim: "mud_bricks",
    pillar: "quartz_pillar",
    keystone: "chiseled_sandstone",
    floor: "smooth_sandstone/cut_sandstone",
    inlay: "waxed_oxidized_cut_copper",
    moulding: "sandstone",
    dye: "blue",
    flame: "",
};

pub const CISTERN: Materials = Materials {
    trim: "dark_prismarine",
    pillar: "prismarine_bricks",
    floor: "stone_bricks/mossy_stone_bricks/stone_bricks",
    inlay: "prismarine_bricks",
    dye: "light_blue",
    ..MOSSY
};

pub const CAVE: Materials = Materials {
    wall: "stone/stone/andesite/stone/cobblestone/tuff/stone/andesite/coal_ore/stone/stone/iron_ore",
    trim: "cobblestone/andesite/tuff",
    pillar: "spruce_log",
    keystone: "stripped_spruce_wood",
    floor: "coarse_dirt/stone/andesite/cobblestone",
    inlay: "packed_mud",
    moulding: "cobblestone",
    dye: "brown",
    flame: "",
};

pub const CHAPEL: Materials = Materials {
    wall: "calcite/calcite/calcite/diorite",
    floor: "polished_andesite",
    dye: "purple",
    moulding: "diorite",
    ..KEEP
};

pub const ROYAL: Materials = Materials {
    wall: "deepslate_bricks/deepslate_bricks/deepslate_tiles/cracked_deepslate_bricks",
    trim: "polished_blackstone_bricks",
    pillar: "red_nether_bricks",
    keystone: "gilded_blackstone",
    floor: "polished_deepslate/polished_deepslate/deepslate_tiles",
    inlay: "polished_diorite",
    moulding: "polished_blackstone_brick",
    dye: "red",
    flame: "",
};
