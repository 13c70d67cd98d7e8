// This kernel follows pointers that the host stored in a buffer as device addresses.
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
