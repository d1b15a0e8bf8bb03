/* The assembly that a stage's jobs hand the chunks of a test to, in place of the file's output. */
#ifndef CLI_ASSEMBLY_H
#define CLI_ASSEMBLY_H

#include "cli/job.h"
#include "core/lit/assembly.h"

/* An empty one, for a job whose file is a test. It lives in the run's context. */
struct assembly assembly_for(const struct job *job);

/* That of the job's file, which is made on demand. */
struct assembly *job_assembly(const struct job *job);

/* Hands it the job's output, which is the job's own and which it empties. */
void assemble_output(const struct job *job);

/* Writes it to the file's output, if there is one. Fails if cases have no place to go to. */
void finish_assembly(struct stage *stage, struct file *file);

#endif
