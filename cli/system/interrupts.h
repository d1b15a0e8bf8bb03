/* Turns the signals that would end the process into a request to stop, and lets `poll` wait for
 * those and for children. There is one such state in a process. */
#ifndef CLI_SYSTEM_INTERRUPTS_H
#define CLI_SYSTEM_INTERRUPTS_H

#include <signal.h>
#include <stdbool.h>

/* A signal that is ignored stays so. It may be called again. Returns false and sets errno if it
 * cannot. */
bool interrupts_catch(void);

/* Readable after a signal or the end of a child, until it is drained. */
int interrupts_descriptor(void);
void interrupts_drain(void);

bool is_interrupted(void);

/* Puts the old handlers back, and raises any signal that was caught. May be called at any time. */
void interrupts_release(void);

/* With `blocks`, interrupts wait until the caller puts back the mask that this returns. Meanwhile
 * it can ask whether one has come that is not ignored. */
sigset_t interrupts_block(bool blocks);
bool is_interrupt_pending(void);

/* A pipe that no child inherits, and whose reading end never blocks. False as `pipe` fails. */
bool open_private_pipe(int ends[2]);

#endif
