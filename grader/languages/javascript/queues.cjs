// The queues that LeetCode lets a solution use without an import.
// Solutions are written for two versions of them. In the older one, which `WRAPS` selects,
// a queue with priorities hands back {element, priority}.

const orNull = (item) => (item === undefined ? null : item);

class Deque {
  #items = new Map();
  #first = 0;
  constructor(items = []) { for (const item of items) this.pushBack(item); }
  static fromArray(items) { return new this(items); }
  size() { return this.#items.size; }
  isEmpty() { return !this.size(); }
  clear() { this.#items.clear(); }
  front() { return orNull(this.#items.get(this.#first)); }
  back() { return orNull(this.#items.get(this.#first + this.size() - 1)); }
  pushFront(item) { this.#items.set(--this.#first, item); return this; }
  pushBack(item) { this.#items.set(this.#first + this.size(), item); return this; }
  popFront() { const item = this.front(); this.#items.delete(this.#first++); return item; }
  popBack() { const item = this.back(); this.#items.delete(this.#first + this.size() - 1); return item; }
  toArray() { return Array.from({ length: this.size() }, (_, at) => this.#items.get(this.#first + at)); }
}

class Queue extends Deque {
  enqueue(item) { return this.pushBack(item); }
  dequeue() { return this.popFront(); }
  push(item) { return this.pushBack(item); }
  pop() { return this.popFront(); }
}

class PriorityQueue {
  #heap = [];
  #compare;
  #priority;
  #wraps;
  #shown = (entry) => (entry ? (this.#wraps ? entry : entry.element) : null);

  // `order` is 1 or -1 for a queue that goes by priorities and not by a comparison.
  constructor(options, items = [], order = 0) {
    const isFunction = typeof options === "function";
    const given = options || {};
    const compare = given.compare || (isFunction && (!order || options.length > 1) && options);
    this.#priority = given.priority || (isFunction && !compare ? options : (item) => item);
    this.#wraps = !compare && !isFunction && (WRAPS || Boolean(given.priority));
    this.#compare = compare
      ? (a, b) => compare(a.element, b.element)
      : (a, b) => (order || 1) * ((a.priority > b.priority) - (a.priority < b.priority));
    for (const item of items) this.enqueue(item);
  }

  static fromArray(items, options) { return new this(options, items); }
  size() { return this.#heap.length; }
  isEmpty() { return !this.size(); }
  clear() { this.#heap = []; }
  front() { return this.#shown(this.#heap[0]); }
  back() { return orNull(this.toArray().pop()); }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
  toArray() { return [...this.#heap].sort(this.#compare).map((entry) => this.#shown(entry)); }
  *[Symbol.iterator]() { while (this.size()) yield this.dequeue(); }

  enqueue(element, priority = this.#priority(element)) {
    const heap = this.#heap;
    const entry = { element, priority };
    let at = heap.length;
    for (; at && this.#compare(heap[(at - 1) >> 1], entry) > 0; at = (at - 1) >> 1) {
      heap[at] = heap[(at - 1) >> 1];
    }
    heap[at] = entry;
    return this;
  }

  dequeue() {
    const heap = this.#heap;
    const first = heap[0];
    const last = heap.pop();
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.#compare(last, heap[child]) > 0)) break;
      heap[at] = heap[child];
    }
    if (heap.length) heap[at] = last;
    return this.#shown(first);
  }
}

class MinPriorityQueue extends PriorityQueue {
  constructor(options, items) { super(options, items, 1); }
}

class MaxPriorityQueue extends PriorityQueue {
  constructor(options, items) { super(options, items, -1); }
}

module.exports = { Deque, Queue, PriorityQueue, MinPriorityQueue, MaxPriorityQueue };
Object.assign(globalThis, module.exports);
