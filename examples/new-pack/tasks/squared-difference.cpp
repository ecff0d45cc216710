// Each name in the task's description is a variable here. / Cada nombre de la descripción es aquí una variable.
void reference() {
  for (long i : each(n)) result[i] = (a[i] - b[i]) * (a[i] - b[i]);
}
