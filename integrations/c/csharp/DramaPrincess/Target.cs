namespace DramaPrincess
{
    /// <summary>An object, by id or by name.</summary>
    public struct Who
    {
        internal Value Value;

        /// <summary>By id.</summary>
        public static implicit operator Who(ObjectId id) => new Who { Value = id };

        /// <summary>By name, which is looked up when the Command is applied.</summary>
        public static implicit operator Who(string name) => new Who { Value = name };
    }

    /// <summary>An object or a point.</summary>
    public struct Target
    {
        internal Value Value;

        /// <summary>An object, by id.</summary>
        public static implicit operator Target(ObjectId id) => new Target { Value = id };

        /// <summary>An object, by name.</summary>
        public static implicit operator Target(string name) => new Target { Value = name };

        /// <summary>A point.</summary>
        public static implicit operator Target(Point point) => new Target { Value = point };
    }
}
