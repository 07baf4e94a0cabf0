function twice(n) {
  let total = 0;
  for (let i = 0; i <= n; i++) {
    total += 2;
  }
  return total;
}
