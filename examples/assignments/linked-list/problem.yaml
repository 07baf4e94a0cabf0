title: A sorted linked list
provide: [list.h, main.c]
submit: [list.c]
input: [n unwanted, "values[n]"]
constraints:
  - 1 <= n <= 200
  - -9 <= unwanted <= 9
  - -9 <= values[i] <= 9
