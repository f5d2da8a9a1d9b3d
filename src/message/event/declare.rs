//! The macros behind `list.rs`.

use std::any::Any;

use crate::base::ObjectId;

/// The values of the first two fields that are an `ObjectId` or an `Option<ObjectId>`.
pub(super) fn first_two_objects(fields: &[&dyn Any]) -> [Option<ObjectId>; 2] {
    let mut objects = fields.iter().filter_map(|field| match field.downcast_ref::<ObjectId>() {
        Some(id) => Some(Some(*id)),
        None => field.downcast_ref::<Option<ObjectId>>().copied(),
    });
    [objects.next().flatten(), objects.next().flatten()]
}

macro_rules! events {
    (
        $(#[$attribute:meta])*
        pub enum EventKind {$(
            $(#[doc = $doc:literal])*
            $number:literal => $variant:ident as $name:literal {$(
                $(#[doc = $field_doc:literal])*
                $field:ident: $type:ty $(= $default:expr)? $(; json $json:expr)?,
            )*},
        )*}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum EventKind {$(
            $(#[doc = $doc])*
            #[non_exhaustive]
            $variant { $($(#[doc = $field_doc])* $field: $type,)* },
        )*}

        impl EventKind {
            /// The Event's subject and its second object, such as a speaker and a listener. They are its first two
            /// fields that hold one object or none. Objects in a menu or a cast are not included.
            ///
            /// ```
            /// # use drama_princess::*;
            /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
            /// let ada = stage.find("ada");
            /// stage.send(Command::despawn("ada").with_id(1));
            /// stage.tick(0.1)?;
            /// let answer = stage.events().iter().find(|event| event.command_id == Some(1)).unwrap();
            /// assert_eq!(answer.kind.objects(), [ada, None]);
            /// # Ok::<(), Box<dyn std::error::Error>>(())
            /// ```
            pub fn objects(&self) -> [Option<ObjectId>; 2] {
                match self {$(
                    Self::$variant { $($field),* } => super::declare::first_two_objects(&[$($field),*]),
                )*}
            }
        }

        stored_enum!(EventKind { $($variant { $($field: $type $(= $default)?),* }),* });

        /// Every kind of Event.
        #[cfg(feature = "reflect")]
        pub static EVENTS: &[EventInfo] = &[$(EventInfo {
            name: $name,
            number: $number,
            doc: concat!($($doc, "\n"),*),
            fields: &[$(field_info!($field: $type, [$($field_doc)*] $(, $json)?)),*],
        }),*];

        /// Which of the [`EVENTS`] this is, and the value of each of its fields.
        #[cfg(feature = "reflect")]
        pub fn event(kind: &EventKind) -> (&'static EventInfo, Vec<Data<'_>>) {
            enum Index { $($variant),* }
            // Two Events that share a number do not compile.
            #[allow(dead_code)]
            enum Number { $($variant = $number),* }
            match kind {$(
                EventKind::$variant { $($field),* } => {
                    (&EVENTS[Index::$variant as usize], vec![$($field.to_data()),*])
                }
            )*}
        }
    };
}

/// A struct that is part of an Event.
macro_rules! event_part {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {$(
            $(#[doc = $doc:literal])*
            $field:ident: $type:ty $(= $default:expr)? $(; json $json:expr)?,
        )*}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name { $($(#[doc = $doc])* pub $field: $type,)* }

        stored_struct!($name { $($field: $type $(= $default)?),* });

        #[cfg(feature = "reflect")]
        impl ToData for $name {
            const TYPE: DataType = DataType::Record(stringify!($name));
            const PARTS: &[FieldInfo] = &[$(field_info!($field: $type, [$($doc)*] $(, $json)?)),*];

            fn to_data(&self) -> Data<'_> {
                Data::Record(Self::PARTS, vec![$(self.$field.to_data()),*])
            }
        }
    };
}

#[cfg(feature = "reflect")]
macro_rules! field_info {
    ($field:ident: $type:ty, [$($doc:literal)*] $(, $json:expr)?) => {
        FieldInfo {
            name: stringify!($field),
            doc: concat!($($doc, "\n"),*),
            ty: <$type as ToData>::TYPE,
            is_optional: <$type as ToData>::IS_OPTIONAL,
            json: [$($json,)? InJson::Key(stringify!($field))][0],
            parts: <$type as ToData>::PARTS,
        }
    };
}
