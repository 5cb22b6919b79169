//! Which widget has the focus. It is held by the widget's id, so it stays put when rows come and go or labels change.

use std::hash::{BuildHasher, Hash};

use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;

use crate::arena::Direction;

/// Tells a widget from the others on its screen. It is a name, such as `"start"`, or for one of many a name and what
/// the widget stands for, such as `("bin", path)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WidgetId {
    name: &'static str,
    subject: u64,
}

impl From<&'static str> for WidgetId {
    fn from(name: &'static str) -> Self {
        Self { name, subject: 0 }
    }
}

impl<T: Hash> From<(&'static str, T)> for WidgetId {
    fn from((name, subject): (&'static str, T)) -> Self {
        Self { name, subject: FixedHasher.hash_one(subject) }
    }
}

/// A widget as it was laid out in one frame.
#[derive(Clone, Copy)]
pub struct Widget {
    pub id: WidgetId,
    pub area: Rect,
    /// Whether both clicks of a double click count, as they do on an arrow that steps a value.
    pub takes_double_click: bool,
}

/// The widget that has the focus, as it was last seen. With none, the next that is laid out gets it.
#[derive(Clone, Copy, Default)]
pub struct Focus(Option<Widget>);

impl Focus {
    pub fn is_on(&self, id: WidgetId) -> bool {
        self.0.is_some_and(|widget| widget.id == id)
    }

    /// Called for each widget as it is laid out.
    pub fn offer(&mut self, widget: Widget, is_pointed_at: bool) {
        if is_pointed_at || self.0.is_none_or(|focused| focused.id == widget.id) {
            self.0 = Some(widget);
        }
    }

    /// If the focused widget has gone, as a deleted row has, the one nearest to its place gets the focus.
    pub fn settle(&mut self, widgets: &[Widget]) {
        if let Some(gone) = self.0.filter(|focused| widgets.iter().all(|widget| widget.id != focused.id)) {
            let distance = |widget: &&Widget| widget.area.center().distance(gone.area.center()) as u32;
            self.0 = widgets.iter().min_by_key(distance).copied().or(self.0);
        }
    }

    /// Moves to the nearest widget in the direction `way`, or else goes round to the furthest in the opposite one.
    /// Tells whether there was any.
    pub fn step(&mut self, widgets: &[Widget], way: Direction) -> bool {
        let Some(Widget { area: from, .. }) = self.0 else { return false };
        let way = vec2(way.offset().0.into(), way.offset().1.into());
        let cost = |to: Rect| {
            let offset = to.center() - from.center();
            let gap = (offset.abs() - to.half_size() - from.half_size()).max(Vec2::ZERO);
            let (along, aside, off_centre) = (offset.dot(way), gap.dot(way.yx().abs()), offset.dot(way.yx()).abs());
            // Up and down lead to any other row, but left and right stay in their own.
            let is_in_line = along.abs() > from.half_size().dot(way.abs()) && (way.x == 0.0 || aside == 0.0);
            is_in_line.then_some((along < 0.0, along.round() as i32, aside as i32, off_centre as i32))
        };
        let next = widgets.iter().filter_map(|&to| Some((cost(to.area)?, to))).min_by_key(|&(cost, _)| cost);
        next.inspect(|&(_, widget)| self.0 = Some(widget)).is_some()
    }
}
