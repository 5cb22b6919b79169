//! Maze's stages and best scores.

use bevy::prelude::*;

use super::Screen;
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::controls::Intent;
use crate::game::looks;
use crate::game::menu::Ui;
use crate::game::saved::MazeProgress;
use crate::sim::EnemyKind;
use crate::sim::content::{self, STAGES_PER_WORLD};
use crate::words::say;

const SHOWN_SCORES: usize = 10;

pub fn plugin(app: &mut App) {
    Screen::Scores.run(app, show);
}

fn show(mut ui: Ui, progress: Res<MazeProgress>) {
    let mut area = ui.page(&say!(scores_heading), 900.0);
    if ui.take(Intent::Confirm) || ui.is_leaving() {
        ui.go(Screen::Title);
    }
    let stages = ui.cut_side(&mut area, vec2(360.0, 260.0));
    draw_stages(&mut ui.canvas, stages, &progress);
    ui.canvas.card(area, theme::RIM, theme::PANEL);
    area = area.inflate(-12.0);
    if progress.scores.is_empty() {
        ui.canvas.write(say!(scores_none), area, 20.0).color(theme::FAINT).wrap();
    }
    for ((rank, score), mut row) in (1..).zip(&progress.scores).zip(area.grid(1, SHOWN_SCORES, 0.0)) {
        let color = if rank == 1 { theme::GOLD } else { theme::TEXT };
        ui.canvas.write(say!(scores_rank, rank = rank), row.cut_left(28.0), 16.0).color(theme::FAINT).right();
        ui.canvas.write(score.points.to_string(), row.cut_left(84.0), 21.0).color(color).right();
        ui.canvas.write(looks::stage_label(score.stage), row.cut_left(80.0), 16.0);
        ui.canvas.write(&score.players, row.cut_top(row.height() * 0.55), 16.0).left();
        ui.canvas
            .write(say!(scores_date_and_seed, date = &score.date, seed = &score.seed), row, 12.0)
            .color(theme::FAINT)
            .left();
    }
}

fn draw_stages(canvas: &mut Canvas, area: Rect, progress: &MazeProgress) {
    canvas.card(area, theme::RIM, theme::PANEL);
    let (stages, mut area) = (content::stages(), area.inflate(-12.0));
    let summary = match progress.cleared {
        0 => say!(scores_none_cleared),
        cleared => say!(scores_cleared, stage = looks::stage_label(cleared)),
    };
    canvas.write(summary, area.cut_top(30.0), 19.0);
    let places = area.middle(f32::MAX, 300.0).grid(STAGES_PER_WORLD, stages.len() / STAGES_PER_WORLD, 6.0);
    for ((number, stage), place) in (1..).zip(stages).zip(places) {
        let light = if number as usize <= progress.open_stages() { 1.0 } else { 0.3 };
        let (tint, mut place) = (Color::srgb(light, light, light), place.middle(f32::MAX, place.width() + 20.0));
        canvas.write(looks::stage_label(number), place.cut_bottom(18.0), 14.0).color(theme::FAINT);
        let boss = stage.enemies.iter().find(|enemy| EnemyKind::BOSSES.contains(&enemy.kind));
        canvas.icon(boss.map_or(Picture::breakable(stage.world, 0), |it| Picture::enemy(it.kind, 0)), place).tint(tint);
        if number <= progress.cleared {
            canvas.stamp(Picture::STAR, place.center() + vec2(16.0, 12.0), 32.0);
        }
    }
}
