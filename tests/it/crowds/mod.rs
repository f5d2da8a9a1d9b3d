//! Narrow places, giving way, and dense traffic.

mod doorways;
mod gates;
mod generated;
mod giving_way;
mod long_lines;
mod other_ways;
mod plan;
mod pockets;
mod shuffling;
mod slots;
mod traffic;
mod trial;
