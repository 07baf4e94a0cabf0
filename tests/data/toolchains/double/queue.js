function twice(n) {
  const queue = new MinPriorityQueue();
  [n, 2000].forEach((each) => queue.enqueue(each));
  return 2 * queue.dequeue();
}
