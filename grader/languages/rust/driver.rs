// Reads arguments and writes results for a submission's functions. tasks/wire.py has the format.
// `T: Read<D>` says that a parameter of type T can hold the declared type D, so the compiler both
// infers the student's own types and refuses wrong ones. The function `serve` is appended.
use std::cell::RefCell;
use std::collections::*;
use std::hash::Hash;
use std::io::{Read as _, Write as _};
use std::rc::Rc;

const MAX_NODES: usize = 4_000_000;

/// What a submission may use without `use`. Its own names win, as this is imported with `*`.
pub mod prelude {
    pub use std::cell::RefCell;
    pub use std::cmp::{Ordering, Reverse};
    pub use std::collections::*;
    pub use std::rc::Rc;

    pub struct Solution;

    #[derive(Debug, PartialEq, Eq)]
    pub struct TreeNode {
        pub val: i32,
        pub left: Option<Rc<RefCell<TreeNode>>>,
        pub right: Option<Rc<RefCell<TreeNode>>>,
    }

    impl TreeNode {
        pub fn new(val: i32) -> Self {
            TreeNode { val, left: None, right: None }
        }
    }

    #[derive(Debug, PartialEq, Eq, Clone)]
    pub struct ListNode {
        pub val: i32,
        pub next: Option<Box<ListNode>>,
    }

    impl ListNode {
        pub fn new(val: i32) -> Self {
            ListNode { val, next: None }
        }
    }
}

// The declared types. A tuple of them stands for a tuple.
pub struct Int;
pub struct Float;
pub struct Bool;
pub struct Char;
pub struct Str;
pub struct Nodes<const LINKS: usize>;
pub struct List<D>(D);
pub struct Set<D>(D);
pub struct Dict<K, V>(K, V);
pub struct Maybe<D, const NONE: usize>(D);

pub struct Wire {
    input: Vec<u8>,
    at: usize,
    end: usize, // of the current input of a batch
    out: std::io::BufWriter<std::fs::File>,
    in_key: bool,
}

/// Gives the real stdout, and puts stderr in its place.
#[cfg(unix)]
unsafe fn take_stdout() -> std::fs::File {
    extern "C" {
        fn dup(from: i32) -> i32;
        fn dup2(from: i32, to: i32) -> i32;
    }
    let own = std::os::unix::io::FromRawFd::from_raw_fd(dup(1));
    dup2(2, 1);
    own
}

#[cfg(windows)]
unsafe fn take_stdout() -> std::fs::File {
    use std::os::windows::io::{AsRawHandle, FromRawHandle, RawHandle};
    extern "system" {
        fn SetStdHandle(which: i32, handle: RawHandle) -> i32;
    }
    let own = std::fs::File::from_raw_handle(std::io::stdout().as_raw_handle());
    SetStdHandle(-11 /* STD_OUTPUT_HANDLE */, std::io::stderr().as_raw_handle());
    own
}

impl Wire {
    /// From here on, what the submission prints goes to stderr.
    pub fn open() -> Wire {
        let mut input = Vec::new();
        std::io::stdin().read_to_end(&mut input).unwrap();
        let result = unsafe { take_stdout() };
        Wire { input, at: 0, end: 0, out: std::io::BufWriter::with_capacity(1 << 16, result), in_key: false }
    }

    /// Whether there is a further input: the only one, or the next of a batch.
    pub fn next_input(&mut self) -> bool {
        if !self.input.starts_with(b"-1\n") {
            return self.at == 0;
        }
        if self.at > 0 {
            self.put("\n<done>\n");
            let _ = self.out.flush();
        }
        self.at = self.end.max(3);
        let size = self.count();
        self.end = self.at + size;
        size > 0
    }

    pub fn close(mut self) {
        let _ = (self.out.flush(), std::io::stdout().flush());
    }

    fn text(&mut self, length: usize) -> &str {
        self.at += length + 1;
        std::str::from_utf8(&self.input[self.at - length - 1..self.at - 1]).unwrap()
    }

    fn line(&mut self) -> &str {
        let length = self.input[self.at..].iter().position(|&byte| byte == b'\n').unwrap();
        self.text(length)
    }

    fn integer(&mut self) -> i64 {
        self.line().parse().unwrap()
    }

    pub fn count(&mut self) -> usize {
        self.integer() as usize
    }

    pub fn put(&mut self, text: &str) {
        let _ = self.out.write_all(text.as_bytes());
    }

    /// The value is never dropped, since dropping a long list recurses once for each node.
    pub fn answer<T: Write>(&mut self, value: T) {
        value.write(self);
        self.put("\n");
        std::mem::forget(value);
    }

    /// In a map's key a list is written as a tuple, since a list cannot be a key when it is read.
    fn items<T: Write>(&mut self, items: impl Iterator<Item = T>) {
        self.put(if self.in_key { "(" } else { "[" });
        let mut separator = "";
        for item in items {
            self.put(separator);
            item.write(self);
            separator = ",";
        }
        self.put(if self.in_key { separator } else { "" });
        self.put(if self.in_key { ")" } else { "]" });
    }
}

pub trait Read<D>: Sized {
    fn read(wire: &mut Wire) -> Self;
}

pub trait Write {
    fn write(&self, wire: &mut Wire);
}

pub fn read<D, T: Read<D>>(wire: &mut Wire) -> T {
    T::read(wire)
}

/// For an argument that is given away, and must also be written after the call.
pub fn twice<D, T: Read<D>>(wire: &mut Wire) -> (T, T) {
    let (start, first) = (wire.at, T::read(wire));
    wire.at = start;
    (first, T::read(wire))
}

/// For a parameter that is a reference. T may be `str` or a slice.
pub fn lend<D, T: Lend<D> + ?Sized>(wire: &mut Wire) -> &'static mut T {
    Box::leak(T::boxed(wire))
}

pub trait Lend<D> {
    fn boxed(wire: &mut Wire) -> Box<Self>;
}

impl<D, T: Read<D>> Lend<D> for T {
    fn boxed(wire: &mut Wire) -> Box<T> {
        Box::new(T::read(wire))
    }
}

impl<D, T> Lend<D> for [T] where Vec<T>: Read<D> {
    fn boxed(wire: &mut Wire) -> Box<[T]> {
        Vec::read(wire).into_boxed_slice()
    }
}

impl Lend<Str> for str {
    fn boxed(wire: &mut Wire) -> Box<str> {
        read::<Str, String>(wire).into_boxed_str()
    }
}

macro_rules! reads {
    ($wire:ident: $([$($generics:tt)*] $declared:ty as $type:ty => $value:expr;)*) => {$(
        impl<$($generics)*> Read<$declared> for $type {
            fn read($wire: &mut Wire) -> Self { $value }
        }
    )*};
}

macro_rules! writes {
    ($value:ident, $wire:ident: $([$($generics:tt)*] $type:ty => $action:expr;)*) => {$(
        impl<$($generics)*> Write for $type {
            fn write(&self, $wire: &mut Wire) { let $value = self; $action; }
        }
    )*};
}

reads! { wire:
    [] Bool as bool => wire.count() == 1;
    [] Char as char => std::char::from_u32(wire.count() as u32).unwrap();
    [] Char as String => read::<Char, char>(wire).to_string();
    [] Str as String => { let length = wire.count(); wire.text(length).to_string() };
    [] Str as &str => lend::<Str, str>(wire);
    [] List<Char> as String => read::<List<Char>, Vec<char>>(wire).into_iter().collect();
    [D, T: Read<D>] List<D> as Vec<T> => (0..wire.count()).map(|_| T::read(wire)).collect();
    [D, T: Read<D>] List<D> as VecDeque<T> => read::<List<D>, Vec<T>>(wire).into();
    [D, T: Read<D>] Set<D> as Vec<T> => read::<List<D>, _>(wire);
    [D, T: Read<D> + Hash + Eq] Set<D> as HashSet<T> => (0..wire.count()).map(|_| T::read(wire)).collect();
    [D, T: Read<D> + Ord] Set<D> as BTreeSet<T> => (0..wire.count()).map(|_| T::read(wire)).collect();
    [A, B, K: Read<A> + Hash + Eq, V: Read<B>] Dict<A, B> as HashMap<K, V> =>
        (0..wire.count()).map(|_| (K::read(wire), V::read(wire))).collect();
    [A, B, K: Read<A> + Ord, V: Read<B>] Dict<A, B> as BTreeMap<K, V> =>
        (0..wire.count()).map(|_| (K::read(wire), V::read(wire))).collect();
    [D, T: Read<D>, const NONE: usize] Maybe<D, NONE> as Option<T> =>
        if wire.count() == NONE { None } else { Some(T::read(wire)) };
}

writes! { value, wire:
    [] () => wire.put("null");
    [] bool => wire.put(if *value { "true" } else { "false" });
    [] char => value.to_string().write(wire);
    [] String => value.as_str().write(wire);
    [] str => {
        let text = value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r");
        write!(wire.out, "\"{}\"", text)
    };
    [T: Write + ?Sized] &T => (**value).write(wire);
    [T: Write + ?Sized] &mut T => (**value).write(wire);
    [T: Write + ?Sized] Box<T> => (**value).write(wire);
    [T: Write + ?Sized] Rc<T> => (**value).write(wire);
    [T: Write] RefCell<T> => value.borrow().write(wire);
    [T: Write] Option<T> => match value { Some(some) => some.write(wire), None => wire.put("null") };
    [T: Write] [T] => wire.items(value.iter());
    [T: Write, const N: usize] [T; N] => wire.items(value.iter());
    [T: Write] Vec<T> => wire.items(value.iter());
    [T: Write] VecDeque<T> => wire.items(value.iter());
    [T: Write] HashSet<T> => wire.items(value.iter());
    [T: Write] BTreeSet<T> => wire.items(value.iter());
    [K: Write, V: Write] HashMap<K, V> => write_map(value.iter(), wire);
    [K: Write, V: Write] BTreeMap<K, V> => write_map(value.iter(), wire);
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        reads! { wire: [] Int as $type => wire.integer() as $type; }
        writes! { value, wire: [] $type => write!(wire.out, "{}", value); }
    )*};
}
integers!(i32 i64 i128 isize u32 u64 u128 usize);
writes! { value, wire: [] u8 => write!(wire.out, "{}", value); }

macro_rules! floats {
    ($($type:ty)*) => {$(
        reads! { wire: [] Int as $type => wire.integer() as $type; [] Float as $type => wire.line().parse().unwrap(); }
        writes! { value, wire: [] $type => wire.put(&format!("{:?}", value).replace("inf", "Infinity")); }
    )*};
}
floats!(f32 f64);

macro_rules! tuples {
    () => {};
    ($first_declared:ident $first:ident $($declared:ident $type:ident)*) => {
        tuples!(@one $first_declared $first $($declared $type)*);
        tuples!($($declared $type)*);
    };
    (@one $($declared:ident $type:ident)*) => {
        reads! { wire:
            [$($declared, $type: Read<$declared>),*] ($($declared,)*) as ($($type,)*) => ($($type::read(wire),)*);
            [$($declared,)* T: $(Read<$declared> +)*] ($($declared,)*) as Vec<T> => vec![$(read::<$declared, T>(wire)),*];
        }
        writes! { value, wire:
            [$($type: Write),*] ($($type,)*) => { let ($($type,)*) = value; wire.items([$($type as &dyn Write),*].iter()) };
        }
    };
}
tuples!(D1 T1 D2 T2 D3 T3 D4 T4 D5 T5 D6 T6 D7 T7 D8 T8 D9 T9 D10 T10 D11 T11 D12 T12);

fn write_map<K: Write, V: Write>(entries: impl Iterator<Item = (K, V)>, wire: &mut Wire) {
    wire.put("{");
    for (at, (key, value)) in entries.enumerate() {
        wire.put(if at > 0 { "," } else { "" });
        wire.in_key = true;
        key.write(wire);
        wire.in_key = false;
        wire.put(":");
        value.write(wire);
    }
    wire.put("}");
}

/// A node of a tree (two links) or of a linked list (one). `node!` implements it.
pub trait Node<const LINKS: usize>: Sized {
    fn build(value: i64, link: &mut dyn FnMut() -> Option<Self>) -> Self;
    fn value(&self) -> i64;
    fn links(&self) -> [Option<&Self>; LINKS];
}

/// What a node is held by.
pub trait Link {
    type Node;
    fn hold(node: Self::Node) -> Self;
    fn node(&self) -> &Self::Node;
}

impl<N> Link for Box<N> {
    type Node = N;
    fn hold(node: N) -> Self { Box::new(node) }
    fn node(&self) -> &N { self }
}

impl<N> Link for Rc<RefCell<N>> {
    type Node = N;
    fn hold(node: N) -> Self { Rc::new(RefCell::new(node)) }
    // The submission has returned by now, so nothing changes the node.
    fn node(&self) -> &N { unsafe { &*self.as_ptr() } }
}

macro_rules! node {
    ($type:path, $count:expr, $value:ident, $($link:ident),*) => {
        impl Node<$count> for $type {
            fn build(value: i64, link: &mut dyn FnMut() -> Option<Self>) -> Self {
                Self { $value: value as _, $($link: link().map(Link::hold)),* }
            }
            fn value(&self) -> i64 { self.$value as i64 }
            fn links(&self) -> [Option<&Self>; $count] { [$(self.$link.as_ref().map(Link::node)),*] }
        }
        writes! { value, wire: [] $type => write_nodes::<_, $count>(value, wire); }
    };
}
node!(prelude::TreeNode, 2, val, left, right);
node!(prelude::ListNode, 1, val, next);

impl<L: Link, const LINKS: usize> Read<Nodes<LINKS>> for Option<L> where L::Node: Node<LINKS> {
    /// Nodes are built from the last to the first, since a parent owns its children.
    fn read(wire: &mut Wire) -> Self {
        let values: Vec<_> = (0..wire.count()).map(|_| (LINKS == 1 || wire.count() == 1).then(|| wire.integer())).collect();
        let mut parents = values.iter().flatten().count();
        let mut nodes: Vec<Option<L::Node>> = values.iter().map(|_| None).collect();
        for (at, value) in values.iter().enumerate().rev() {
            if let Some(value) = *value {
                parents -= 1;
                let mut child = parents * LINKS;
                nodes[at] = Some(Node::build(value, &mut || { child += 1; nodes.get_mut(child)?.take() }));
            }
        }
        nodes.first_mut()?.take().map(L::hold)
    }
}

fn write_nodes<N: Node<LINKS>, const LINKS: usize>(root: &N, wire: &mut Wire) {
    let mut left = match size(root) {
        None => return wire.put("<cycle>"),
        Some(size) if size > MAX_NODES => return wire.put("<huge>"),
        Some(size) => size,
    };
    let mut queue = VecDeque::from(vec![Some(root)]);
    wire.items(std::iter::from_fn(|| {
        let node = queue.pop_front().filter(|_| left > 0)?;
        left -= node.is_some() as usize;
        queue.extend(node.map(N::links).iter().flatten());
        Some(node.map(N::value))
    }));
}

/// How many nodes would be written, or None for a cycle. A subtree may be shared without one.
fn size<N: Node<LINKS>, const LINKS: usize>(root: &N) -> Option<usize> {
    let mut sizes = HashMap::new(); // 0 while the node is on the path
    let (mut path, mut size) = (vec![root], 0);
    'descend: while let Some(&node) = path.last() {
        sizes.insert(node as *const N, 0);
        size = 1;
        for &child in node.links().iter().flatten() {
            match sizes.get(&(child as *const N)) {
                None => { path.push(child); continue 'descend }
                Some(0) => return None,
                Some(known) => size = (size + known).min(MAX_NODES + 1),
            }
        }
        sizes.insert(node as *const N, size);
        path.pop();
    }
    Some(size)
}
