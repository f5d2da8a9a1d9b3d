//! Converts Events to records, using their descriptions in the core's `reflect`.

use drama_princess::reflect::{self, Data, FieldInfo};
use drama_princess::{Event, EventKind};

use crate::keys;
use crate::status::DramaStatus;
use crate::value::DramaValue;
use crate::writer::{Writable, Writer};

pub(crate) fn write(writer: &Writer, event: &Event) -> DramaValue {
    write_parts(writer, &event.kind, event.time, event.command_id)
}

pub(crate) fn write_parts(
    writer: &Writer,
    kind: &EventKind,
    time: f64,
    id: Option<u64>,
) -> DramaValue {
    let (info, values) = reflect::event(kind);
    let common = fields!(writer, Event: info.number, Time: time, Id: id);
    writer.record(&[&common, &keyed(writer, info.fields, &values)])
}

fn keyed(writer: &Writer, fields: &[FieldInfo], values: &[Data]) -> Vec<DramaValue> {
    let mut keyed = Vec::with_capacity(fields.len());
    for (field, value) in fields.iter().zip(values) {
        keyed.push(DramaValue { key: keys::number(field.name), ..writer.write(value) });
        if let Data::Error(error) = value {
            keyed.extend(fields!(writer, Status: DramaStatus::from(error.kind()) as u32));
        }
    }
    keyed
}

impl Writable for Data<'_> {
    fn written(&self, writer: &Writer) -> DramaValue {
        match self {
            Data::None => DramaValue::NONE,
            Data::Bool(truth) => writer.write(truth),
            Data::Integer(integer) => writer.write(integer),
            Data::F32(number) => writer.write(number),
            Data::F64(number) => writer.write(number),
            Data::Text(text) => writer.write(text),
            Data::Point(point) => writer.write(point),
            Data::Object(id) => writer.write(id),
            Data::Value(value) => writer.write(value),
            Data::List(items) => writer.write(items),
            Data::Named(items) => writer.write(items),
            Data::Record(fields, values) => writer.record(&[&keyed(writer, fields, values)]),
            Data::Error(error) => writer.write(&error.to_string()),
            Data::Explanation(explanation) => writer.write(explanation),
        }
    }
}
