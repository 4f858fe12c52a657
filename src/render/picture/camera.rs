//! The view from above the south-east corner, and how large a block is in it.

use crate::geometry::{Bounds, Pos};

/// Half a block's width in pixels. Each gives whole pixels on every axis, so that blocks tile with
/// no gaps.
const ZOOMS: [i64; 8] = [32, 24, 16, 12, 8, 6, 4, 2];
/// A build is zoomed in on only as far as this many pixels.
const COMFORTABLE_AREA: i64 = 5_000_000;
const MAX_AREA: i64 = 8_000_000;
const MAX_SIDE: i64 = 8192;
pub const MARGIN: i64 = 40;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Half a block's width, before shrinking.
    zoom: i64,
    /// Above 1 for a build so large that several blocks share a pixel.
    shrink: i64,
    corner: [i64; 2],
    pub width: usize,
    pub height: usize,
}

impl Camera {
    /// The closest view that holds every box.
    pub fn framing(boxes: &[Bounds]) -> Camera {
        let fits = |camera: &Camera, area: i64| {
            let width = camera.width as i64;
            let height = camera.height as i64;
            width.max(height) <= MAX_SIDE && width * height <= area
        };
        let close = ZOOMS.into_iter().map(|zoom| Camera::at(boxes, zoom, 1));
        let mut far = (0..).map(|halvings| Camera::at(boxes, 2, 1 << halvings));
        let chosen = close.into_iter().find(|camera| fits(camera, COMFORTABLE_AREA));
        chosen
            .or_else(|| far.find(|camera| fits(camera, MAX_AREA)))
            .expect("shrinking ends at one pixel")
    }

    fn at(boxes: &[Bounds], zoom: i64, shrink: i64) -> Camera {
        let mut camera = Camera { zoom, shrink, corner: [0, 0], width: 0, height: 0 };
        let outline = boxes.iter().flat_map(|&Bounds { min, size }| {
            [Pos::UP * size.y, Pos { y: 0, ..size }, Pos::new(size.x, 0, 0), Pos::new(0, 0, size.z)]
                .map(|by| min + by)
        });
        let extent = outline.map(|corner| camera.project(corner)).map(|point| (point, point));
        let (least, most) = extent
            .reduce(|(a, b), (c, d)| {
                ([a[0].min(c[0]), a[1].min(c[1])], [b[0].max(d[0]), b[1].max(d[1])])
            })
            .unwrap_or_default();
        camera.corner = least.map(|edge| edge - MARGIN);
        [camera.width, camera.height] =
            [0, 1].map(|axis| (most[axis] - least[axis] + 2 * MARGIN) as usize);
        camera
    }

    /// The pixel at which a cell's minimum corner lies.
    pub fn project(&self, cell: Pos) -> [i64; 2] {
        let [x, y, z] = [cell.x, cell.y, cell.z].map(i64::from);
        let point = [(x - z) * self.zoom, (x + z) * (self.zoom / 2) - y * rise(self.zoom)];
        [0, 1].map(|axis| point[axis].div_euclid(self.shrink) - self.corner[axis])
    }

    /// Half the width of a block's sprite, and the height of its upright edges.
    pub fn block_size(&self) -> (i64, i64) {
        if self.shrink == 1 { (self.zoom, rise(self.zoom)) } else { (1, 1) }
    }
}

fn rise(zoom: i64) -> i64 {
    zoom * 5 / 4
}
