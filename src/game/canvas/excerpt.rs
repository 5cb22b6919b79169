//! One picture as an SVG file of its own, for the phones' page, where whole sheets would be five times the size.

use bevy::math::Vec2;
use resvg::usvg::roxmltree::{Document, Node};

use super::Picture;

impl Picture {
    /// The frame's own text in its sheet, with the definitions that it uses and the groups that it is in.
    pub fn to_svg(self) -> String {
        let text = str::from_utf8(self.sheet.svg()).expect("the built-in art is text");
        let sheet = Document::parse(text).expect("the built-in art is valid");
        let size = self.sheet.frame_size();
        let width: f32 = sheet.root_element().attribute("width").and_then(|it| it.parse().ok()).unwrap_or(size.x);
        let (frame, columns) = (f32::from(self.frame), width / size.x);
        let Vec2 { x, y } = Vec2::new(frame % columns, (frame / columns).floor()) * size;

        let place = format!("translate({x} {y})");
        let is_placed = |node: &Node| node.attribute("transform") == Some(&place) && !is_definition(*node);
        let drawing = sheet.descendants().find(is_placed).expect("a frame is one element, moved to its place");
        let mut body = text[drawing.range()].to_owned();
        for group in drawing.ancestors().skip(1).filter(|node| node.has_tag_name("g")) {
            let attributes: Vec<_> = group.attributes().map(|attribute| &text[attribute.range()]).collect();
            body = format!("<g {}>{body}</g>", attributes.join(" "));
        }

        let mut unused: Vec<_> = sheet.descendants().filter(|&node| is_definition(node)).collect();
        let mut definitions = String::new();
        while let Some(index) = unused.iter().position(|&node| refers_to(&body, node) || refers_to(&definitions, node))
        {
            definitions += &text[unused.remove(index).range()];
        }
        let frame = format!(r#"viewBox="{x} {y} {} {}""#, size.x, size.y);
        let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {frame}><defs>{definitions}</defs>{body}</svg>"#);
        svg.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

fn is_definition(node: Node) -> bool {
    node.ancestors().any(|ancestor| ancestor.has_tag_name("defs"))
}

/// Whether `text` has a reference to `node`, as in `href="#id"` or `url(#id)`.
fn refers_to(text: &str, node: Node) -> bool {
    node.attribute("id").is_some_and(|id| text.contains(&format!("#{id}\"")) || text.contains(&format!("#{id})")))
}

#[cfg(test)]
mod tests {
    use resvg::tiny_skia::{Pixmap, Transform};
    use resvg::usvg::Tree;

    use super::*;
    use crate::sim::Breed;

    /// The 128 x 128 pixels of `svg` from `x` and `y` on.
    fn draw(svg: &[u8], x: u8, y: u8) -> Vec<u8> {
        let drawing = Tree::from_data(svg, &Default::default(), &Default::default()).unwrap();
        let mut pixmap = Pixmap::new(128, 128).unwrap();
        let shift = Transform::from_translate(-128.0 * f32::from(x), -128.0 * f32::from(y));
        resvg::render(&drawing, shift, &mut pixmap.as_mut());
        pixmap.take()
    }

    #[test]
    fn an_excerpt_looks_like_its_frame() {
        for picture in
            Breed::ALL.map(Picture::portrait).into_iter().chain([Picture::bomb(0), Picture::STAR, Picture::HEART])
        {
            let whole = draw(picture.sheet.svg(), picture.frame % 4, picture.frame / 4);
            let alone = draw(picture.to_svg().as_bytes(), 0, 0);
            assert!(whole.iter().any(|&byte| byte != 0));
            // Rounding may differ at an edge, and a neighbouring frame may reach a little into this one.
            let differing = whole.iter().zip(alone).filter(|&(whole, alone)| whole.abs_diff(alone) > 16).count();
            assert!(differing < whole.len() / 500, "{picture:?}: {differing}");
        }
    }
}
