//! Objects, with their templates.

use std::path::Path;

use bevy_graze::angles::turn_of;
use bevy_graze2d::Collider;
use bevy_math::{Affine2, Vec2};
use bevy_transform::components::Transform;

use super::{Converter, Place};
use crate::{
    LevelItem,
    error::quoted,
    item::Role,
    level::{BYTES_PER_OBJECT, Object},
    tiled::{
        figure::{Figure, compose},
        layout::Y_UP,
        model::{self, Shape, Tileset},
    },
};

const BYTES_PER_VERTEX: usize = 250;

/// An object with what its template adds.
pub(super) struct Instance<'a> {
    own: &'a model::Object,
    template: Option<&'a model::Template>,
}

impl<'a> Converter<'a> {
    pub(super) fn instance(&mut self, own: &'a model::Object) -> Result<Instance<'a>, String> {
        self.budget.add_memory(BYTES_PER_OBJECT);
        let Some((name, (path, _))) = own.template.as_ref().zip(own.origin.as_ref()) else {
            return Ok(Instance { own, template: None });
        };
        match self.documents.template(path, name).map_err(|error| error.to_string())? {
            template if template.object.template.is_some() => {
                Err("a template cannot use a template".into())
            }
            template if template.object.is_broken => {
                Err(format!("its template {} is broken", quoted(name)))
            }
            template => Ok(Instance { own, template: Some(template) }),
        }
    }

    /// An object's shape around its position, before it is turned. Points and text have none.
    pub(super) fn figure(
        &mut self,
        instance: &Instance,
        projection: Affine2,
    ) -> Option<Result<Figure, String>> {
        let drawn =
            instance.objects().find(|object| object.shape.is_some()).unwrap_or(instance.own);
        self.budget.add_memory(BYTES_PER_VERTEX * drawn.points.0.len());
        let figure = Figure::of(drawn.shape, instance.size(), &drawn.points.0).transpose()?;
        let slant = Affine2::from_mat2(projection.matrix2);
        Some(figure.map(|figure| figure.mapped(slant)).map_err(|cause| cause.to_string()))
    }

    pub(super) fn object(
        &mut self,
        object: &'a model::Object,
        place: Place<'a, '_>,
    ) -> Result<(), String> {
        let Place { path, layout, item: layer, offset } = place;
        let instance = self.instance(object)?;
        if instance.objects().find_map(|object| object.shape) == Some(Shape::Text) {
            return Ok(());
        }
        let (role, projection) = (Role::Object(object.id), layout.projection());
        let (item, figures) =
            if let Some((gid, tilesets, file)) = instance.tile(&layout.map.tilesets, path) {
                let image =
                    self.image(gid, tilesets, file, layout).map_err(|error| error.to_string())?;
                if let Some(doubt) = &image.doubt {
                    self.warn(object, path, format!("may be misplaced: {doubt}"));
                }
                let mut labels = instance.labels();
                labels.extend(image.tile.map(|tile| &tile.labels));
                let item = self.item(role, &labels, image.tileset, Some(layer));
                let frame =
                    Vec2::select(instance.size().cmpeq(Vec2::ZERO), image.size, instance.size());
                let in_object = layout.in_object(image.tileset, (image.size, frame), gid);
                let figures = self.figures_on(&image, frame, &item, path);
                let figures =
                    figures.unwrap_or_else(|| vec![(item.clone(), Figure::rectangle(image.size))]);
                (
                    item,
                    figures
                        .into_iter()
                        .map(|(item, figure)| (item, figure.mapped(in_object)))
                        .collect(),
                )
            } else {
                let item = self.item(role, &instance.labels(), None, Some(layer));
                let figure = self.figure(&instance, projection).transpose()?;
                (item.clone(), Vec::from_iter(figure.map(|figure| (item, figure))))
            };
        let shape = |(item, figure): (LevelItem, Figure)| {
            figure.mapped(Y_UP).to_collider().map(|shape| (item, shape))
        };
        let shapes = figures.into_iter().map(shape).collect::<Result<_, _>>();
        let position = position_of(object, projection) * Vec2::new(1.0, -1.0) + offset;
        let transform = Transform::from_translation(position.extend(0.0))
            .with_rotation(turn_of(-f64::from(instance.degrees())));
        let shapes =
            Collider::default().at(transform).and(shapes).map_err(|cause| cause.to_string())?;
        self.level.objects.push(Object { item, transform, shapes, is_drawn: true });
        Ok(())
    }
}

impl<'a> Instance<'a> {
    /// Its own, and then its template's.
    fn objects(&self) -> impl Iterator<Item = &'a model::Object> + use<'a> {
        [self.own].into_iter().chain(self.template.map(|template| &template.object))
    }

    pub(super) fn labels(&self) -> Vec<&'a model::Labels> {
        self.objects().map(|object| &object.labels).collect()
    }

    pub(super) fn degrees(&self) -> f32 {
        self.objects().find_map(|object| object.degrees).unwrap_or(0.0)
    }

    /// Tiled lets an object override its template's size only with both a width and a height.
    fn size(&self) -> Vec2 {
        let template = self.template.filter(|_| self.own.size.min_element() <= 0.0);
        template.map_or(self.own.size, |template| template.object.size)
    }

    /// The number of its tile, with the tilesets and the file in which that counts.
    fn tile<'p>(
        &self,
        tilesets: &'a [Tileset],
        path: &'p Path,
    ) -> Option<(u32, &'a [Tileset], &'p Path)>
    where
        'a: 'p,
    {
        let is_tile = |gid: &u32| *gid != 0;
        self.own.gid.filter(is_tile).map(|gid| (gid, tilesets, path)).or_else(|| {
            let model::Template { tilesets, object } = self.template?;
            Some((object.gid.filter(is_tile)?, &tilesets[..], &*object.origin.as_ref()?.0))
        })
    }
}

pub(super) fn position_of(object: &model::Object, projection: Affine2) -> Vec2 {
    compose(projection, Affine2::from_translation(object.position)).translation
}
