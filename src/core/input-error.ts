/** The user's input is at fault, and the message is fit to show as it is. Any other error is a bug. */
export class InputError extends Error {
  override readonly name = "InputError";
}
