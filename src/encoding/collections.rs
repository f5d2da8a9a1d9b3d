//! The stored forms of options, tuples and collections.

use std::collections::{BTreeMap, VecDeque};
use std::marker::PhantomData;

use smallvec::{Array, SmallVec};
use thin_vec::ThinVec;

use super::reader::Reader;
use super::store::Store;
use super::writer::Writer;
use crate::base::{Id, Shared, Table};

impl<T: Store> Store for Option<T> {
    type Value = Option<T::Value>;

    fn write(value: &Self::Value, writer: &mut Writer) {
        writer.option(value.is_some());
        if let Some(value) = value {
            T::write(value, writer);
        }
    }

    fn read(reader: &mut Reader) -> Self::Value {
        if reader.option() { reader.unless_dropped(T::read) } else { None }
    }
}

impl<T: Store> Store for Box<T> {
    type Value = Box<T::Value>;

    fn write(value: &Self::Value, writer: &mut Writer) {
        T::write(value, writer);
    }

    fn read(reader: &mut Reader) -> Self::Value {
        Box::new(T::read(reader))
    }
}

impl<T: Store> Store for Shared<T> {
    type Value = Shared<T::Value>;

    fn write(value: &Self::Value, writer: &mut Writer) {
        T::write(value, writer);
    }

    fn read(reader: &mut Reader) -> Self::Value {
        T::read(reader).into()
    }
}

/// If the value names content that this world lacks, it comes back as its `Default`.
pub(crate) struct OrDefault<T>(PhantomData<T>);

impl<T: Store<Value: Default>> Store for OrDefault<T> {
    type Value = T::Value;

    fn write(value: &Self::Value, writer: &mut Writer) {
        T::write(value, writer);
    }

    fn read(reader: &mut Reader) -> Self::Value {
        reader.unless_dropped(T::read).unwrap_or_default()
    }
}

impl<T: Store, const N: usize> Store for [T; N] {
    type Value = [T::Value; N];

    fn write(items: &Self::Value, writer: &mut Writer) {
        writer.fields(N);
        items.iter().for_each(|item| T::write(item, writer));
    }

    fn read(reader: &mut Reader) -> Self::Value {
        reader.tuple(N);
        std::array::from_fn(|_| T::read(reader))
    }
}

macro_rules! tuples {
    ($($count:literal: ($($form:ident $index:tt),*))*) => {$(
        impl<$($form: Store),*> Store for ($($form,)*) {
            type Value = ($($form::Value,)*);

            fn write(value: &Self::Value, writer: &mut Writer) {
                writer.fields($count);
                $($form::write(&value.$index, writer);)*
            }

            fn read(reader: &mut Reader) -> Self::Value {
                reader.tuple($count);
                ($($form::read(reader),)*)
            }
        }
    )*};
}
tuples!(1: (A 0) 2: (A 0, B 1) 3: (A 0, B 1, C 2));

/// A list that is a `SmallVec<A>` in memory.
pub(crate) struct Small<T, A>(PhantomData<(T, A)>);

/// Reads a list item by item, so a false length reserves no memory.
fn read_items<T>(reader: &mut Reader, read: fn(&mut Reader) -> T, mut push: impl FnMut(T)) {
    for _ in 0..reader.list() {
        match reader.unless_dropped(read) {
            _ if reader.is_damaged() => break,
            Some(item) => push(item),
            None => {}
        }
    }
}

macro_rules! lists {
    ($(<$($parameter:ident: $bound:path),*> $form:ty => $type:ty, $push:ident;)*) => {$(
        impl<T: Store, $($parameter: $bound),*> Store for $form {
            type Value = $type;

            fn write(items: &Self::Value, writer: &mut Writer) {
                writer.list(items.len());
                for item in items.iter() {
                    T::write(item, writer);
                }
            }

            fn read(reader: &mut Reader) -> Self::Value {
                let mut items = Self::Value::default();
                read_items(reader, T::read, |item| _ = items.$push(item));
                items
            }
        }
    )*};
}

lists! {
    <> Vec<T> => Vec<T::Value>, push;
    <> ThinVec<T> => ThinVec<T::Value>, push;
    <> VecDeque<T> => VecDeque<T::Value>, push_back;
    <I: Id> Table<I, T> => Table<I, T::Value>, push;
    <A: Array<Item = T::Value>> Small<T, A> => SmallVec<A>, push;
}

impl<K: Store<Value: Ord>, V: Store> Store for BTreeMap<K, V> {
    type Value = BTreeMap<K::Value, V::Value>;

    fn write(map: &Self::Value, writer: &mut Writer) {
        writer.list(map.len());
        for (key, value) in map {
            writer.fields(2);
            K::write(key, writer);
            V::write(value, writer);
        }
    }

    fn read(reader: &mut Reader) -> Self::Value {
        // `collect` would sort, and that is much machine code for each type of map.
        let mut map = BTreeMap::new();
        read_items(reader, <(K, V)>::read, |(key, value)| _ = map.insert(key, value));
        map
    }
}
