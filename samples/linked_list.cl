// Pointers stored in a buffer: what physical addresses are for.
typedef struct node {
  global struct node *next;
  long value;
} node;

kernel void list_sum(global long *total, global node *head) {
  long sum = 0;
  for (global node *at = head; at; at = at->next)
    sum += at->value;
  *total = sum;
}
