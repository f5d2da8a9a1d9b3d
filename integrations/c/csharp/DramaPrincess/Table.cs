using System;
using System.Collections.Generic;

namespace DramaPrincess
{
    // Named values, as in a table of a world's file. The order is kept.
    internal sealed class Table
    {
        public readonly List<Value> Entries = new List<Value>();

        public Value ToValue() => Value.List(Entries.ToArray());

        public void Put(string key, Value value) => Put(Entries, key, value);

        public void PutIn(string table, string key, Value value)
        {
            List<Value> inner = ItemsOf(table);
            Put(inner, key, value);
            Put(table, Value.List(inner.ToArray()));
        }

        public void Append(string list, Value item)
        {
            List<Value> items = ItemsOf(list);
            items.Add(item);
            Put(list, Value.List(items.ToArray()));
        }

        List<Value> ItemsOf(string key) => new List<Value>(Entries.Find(entry => entry.Name == key).Items);

        static void Put(List<Value> entries, string key, Value value)
        {
            if (key == null) throw new ArgumentNullException(nameof(key));
            int place = entries.FindIndex(entry => entry.Name == key);
            if (place < 0) entries.Add(value.As(Field.None, key));
            else entries[place] = value.As(Field.None, key);
        }
    }
}
