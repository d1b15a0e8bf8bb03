#include "cli/actions/tensor_files.h"

#include "cli/output/escape.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    SMALLEST_MAPPED = 256 << 10
};

struct new_tensor {
    struct keyed_type keyed;
    struct recoding recoding;
    size_t number; /* in the order of the text */
};

struct tensor_files {
    struct weight_store store; /* first, so that it leads here */
    struct run *run;
    struct job *job;
    const char *path;
    bool is_one_file;
    const struct stat *as_read; /* of the one file; null until that has been read */
    struct interner old;        /* the stored tensors that have been read, by key */
    struct interner keys;       /* those that are taken; a new tensor's has the store as its data */
    VECTOR(struct new_tensor) tensors;
};

/* Reading */

static struct text read_whole(struct context *context, int descriptor, size_t size)
{
    char *bytes = arena_allocate(context, size + 1);
    ssize_t length = pread(descriptor, bytes, size, 0);
    return length < 0 ? NO_TEXT : (struct text){bytes, (size_t)length};
}

/* The bytes last as long as the run. A pipe in the file's place must not block. */
static struct text read_binary(struct run *run, const char *path, const char *place)
{
    struct context *context = &run->context;
    struct input *input = run_add_input(run);
    int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0 || !(input->stream = fdopen(descriptor, "rb")) ||
        fstat(descriptor, &input->status) != 0)
        fail_at(context, place, "cannot read '%.400s': %s", path, strerror(errno));
    if (!S_ISREG(input->status.st_mode))
        fail_at(context, place, "cannot read '%.400s': it is no regular file", path);
    size_t size = (size_t)input->status.st_size;
    input->mapped =
        (struct mapped_file){context, path, false, descriptor, .status = &input->status};
    struct text bytes = size >= SMALLEST_MAPPED ? mapped_file_open(&input->mapped)
                                                : read_whole(context, descriptor, size);
    if (!bytes.start)
        fail_at(context, place, "cannot read '%.400s': %s", path, strerror(errno));
    fclose(input->stream);
    input->stream = NULL;
    return bytes;
}

static struct stored_tensor *read_npy_at(struct run *run, const char *path, const char *place)
{
    struct stored_tensor tensor = npy_read(&run->context, path, read_binary(run, path, place));
    VECTOR_PUSH(&run->context, &run->side_paths, path);
    return arena_copy(&run->context, &tensor, 1, sizeof tensor);
}

const struct stored_tensor *read_npy_file(struct run *run, const char *path)
{
    return read_npy_at(run, path, NULL);
}

/* A byte that could lead out of the directory, or hide the file, is written as in a URL. */
static const char *npy_path(const struct tensor_files *files, struct text key)
{
    struct buffer path = {.context = &files->run->context};
    buffer_string(&path, files->path);
    buffer_byte(&path, '/');
    for (size_t i = 0; i < key.length; i++) {
        unsigned char byte = (unsigned char)key.start[i];
        if (byte < ' ' || text_has(TEXT("/\\%"), (char)byte) || (byte == '.' && !i))
            buffer_append(&path, arena_format(path.context, "%%%02X", byte));
        else
            buffer_byte(&path, (char)byte);
    }
    buffer_string(&path, ".npy");
    return buffer_finish(&path).start;
}

static const struct stored_tensor *find_in_one_file(struct tensor_files *files, struct text key,
                                                    const char *place)
{
    struct context *context = &files->run->context;
    if (!files->as_read) {
        interner_release(context, &files->old); /* of an attempt that failed */
        safetensors_read(context, files->path, read_binary(files->run, files->path, place),
                         &files->old);
        files->as_read = &files->run->inputs->status;
    }
    return interner_data(context, &files->old, key);
}

static const struct stored_tensor *find(struct weight_store *store, struct text key,
                                        const char *place)
{
    struct tensor_files *files = (struct tensor_files *)store;
    struct context *context = &files->run->context;
    if (files->is_one_file && !files->as_read)
        VECTOR_PUSH(context, &files->run->side_paths, files->path);
    const struct stored_tensor *tensor = files->is_one_file
                                             ? find_in_one_file(files, key, place)
                                             : interner_data(context, &files->old, key);
    if (!tensor && files->is_one_file)
        fail_at(context, place, "'%.400s' has no tensor '%.*s'", files->path, TEXT_SHOWN(key));
    if (!tensor) {
        struct stored_tensor *read = read_npy_at(files->run, npy_path(files, key), place);
        tensor = intern_entry(context, &files->old, arena_text(context, key))->data = read;
    }
    return tensor;
}

/* Writing */

/* JSON holds only UTF-8. */
static bool holds(struct weight_store *store, struct text key, struct tensor_type type)
{
    struct tensor_files *files = (struct tensor_files *)store;
    if (!files->is_one_file)
        return npy_holds(type);
    struct buffer printable = {.context = &files->job->context};
    append_printable(&printable, key);
    return text_equal(buffer_finish(&printable), key) && safetensors_holds(key, type);
}

/* Such a run has the only copy of its weights in the files, and so may an earlier one. */
static bool replaces_input(const struct run *run)
{
    return run->files.count && run->files.items[0].target;
}

/* What the path has for a key before this run; or null. */
static const struct stored_tensor *find_old(struct tensor_files *files, struct text key,
                                            const char *place)
{
    struct context *context = &files->run->context;
    const char *path = files->is_one_file ? files->path : npy_path(files, key);
    if (!files->as_read && access(path, F_OK) != 0)
        return NULL;
    if (files->is_one_file)
        return find_in_one_file(files, key, place);
    struct stored_tensor tensor = npy_read(context, path, read_binary(files->run, path, place));
    return arena_copy(context, &tensor, 1, sizeof tensor);
}

static struct interned *add_tensor(struct tensor_files *files, struct text key,
                                   struct tensor_type type, struct recoding recoding)
{
    struct context *context = &files->run->context;
    key = arena_text(context, key);
    type.shape = arena_text(context, type.shape);
    recoding.deferred.has_lasting_source = true;
    VECTOR_PUSH(context, &files->tensors,
                (struct new_tensor){{key, type}, recoding, files->tensors.count});
    return intern_entry(context, &files->keys, key);
}

static bool put(struct weight_store *store, struct text key, const struct weight *weight)
{
    struct tensor_files *files = (struct tensor_files *)store;
    struct context *context = &files->run->context;
    if (interner_find(context, &files->keys, key))
        return false;
    const struct stored_tensor *old =
        replaces_input(files->run) ? find_old(files, key, NULL) : NULL;
    if (old && !stored_tensor_is(old, weight->type, &weight->recoding))
        return false;
    /* Only the input of the last stage is sure to be there when the files are written. */
    struct recoding lasting = weight->recoding;
    if (!files->job->stage->is_last ||
        !text_holds_place(files->job->output->source, lasting.deferred.source.start))
        lasting = recoding_of((struct data){lasting.type, ENCODING_BYTES,
                                            recoding_text(context, &lasting), weight->type.count},
                              lasting.type, ENCODING_BYTES);
    add_tensor(files, key, weight->type, lasting)->data = files;
    return true;
}

/* A directory keeps its other files, but one file is written anew. */
static void keep(struct weight_store *store, struct text key, const char *place)
{
    struct tensor_files *files = (struct tensor_files *)store;
    struct context *context = &files->run->context;
    const struct interned *entry = interner_find(context, &files->keys, key);
    if (entry && entry->data)
        fail_at(context, place, "this resource has no blob, and other data has gone to its key");
    const struct stored_tensor *old =
        !entry && files->is_one_file ? find_old(files, key, place) : NULL;
    if (old && old->type.number.kind == NUMBER_NONE)
        fail_at(context, place,
                "'%.400s' has the key '%.*s' with a type that cannot be written again", files->path,
                TEXT_SHOWN(key));
    if (old)
        add_tensor(files, key, old->type,
                   recoding_of(
                       (struct data){old->type.number, ENCODING_BYTES, old->bytes, old->type.count},
                       old->type.number, ENCODING_BYTES));
    else
        intern(context, &files->keys, arena_text(context, key));
}

static void keep_all(struct tensor_files *files)
{
    find_old(files, TEXT(""), NULL); /* reads the file, if there is one */
    for (size_t i = 0; i < files->old.entries.count; i++) {
        struct interned old = files->old.entries.items[i];
        if (old.data && !interner_find(&files->run->context, &files->keys, old.text))
            keep(&files->store, old.text, NULL);
    }
}

struct tensor_files *tensor_files_at(struct run *run, const char *path)
{
    struct tensor_files *files = ARENA_NEW(&run->context, struct tensor_files);
    *files =
        (struct tensor_files){{holds, put, keep, find, 0},
                              run,
                              .path = path,
                              .is_one_file = text_ends_with(text_from(path), TEXT(".safetensors"))};
    return files;
}

struct weight_store *tensor_files_store(struct tensor_files *files, struct job *job)
{
    files->job = job;
    return &files->store;
}

static struct output *write_file(struct run *run, const char *path, struct buffer *header,
                                 const struct new_tensor *tensors, size_t count)
{
    struct output *output = run_add_output(run, path);
    output_write(output, buffer_text(header));
    output->known_size = header->length;
    header->length = 0;
    for (size_t i = 0; i < count; i++) {
        sink_write_deferred(&run->context, &output->sink, &tensors[i].recoding.deferred);
        output->known_size += tensors[i].keyed.type.count * number_size(tensors[i].recoding.type);
    }
    return output;
}

/* The widest numbers come first, so that all are aligned in one file. */
static int compare_tensors(const void *a, const void *b)
{
    const struct new_tensor *first = a;
    const struct new_tensor *second = b;
    size_t first_size = number_size(first->recoding.type) << first->keyed.type.is_complex;
    size_t second_size = number_size(second->recoding.type) << second->keyed.type.is_complex;
    return first_size != second_size ? ORDER_OF(second_size, first_size)
                                     : ORDER_OF(first->number, second->number);
}

/* The weights get their places first, so that no IR loses them if a rename fails. */
void tensor_files_save(struct tensor_files *files)
{
    struct run *run = files->run;
    output_vector others = run->saved;
    run->saved = (output_vector){0};
    if (files->is_one_file && replaces_input(run))
        keep_all(files);
    size_t count = files->tensors.count;
    struct buffer header = {.context = &run->context};
    struct keyed_type *types = arena_array(&run->context, count, sizeof *types);
    VECTOR_SORT(&files->tensors, compare_tensors);
    for (size_t i = 0; i < count; i++) {
        types[i] = files->tensors.items[i].keyed;
        if (files->is_one_file)
            continue;
        npy_append_header(&header, types[i].type);
        write_file(run, npy_path(files, types[i].key), &header, &files->tensors.items[i], 1);
    }
    if (files->is_one_file) {
        safetensors_append_header(&header, types, count);
        write_file(run, files->path, &header, files->tensors.items, count)->as_read =
            files->as_read;
    } else {
        VECTOR_PUSH(&run->context, &run->directories, files->path);
    }
    for (size_t i = 0; i < others.count; i++)
        VECTOR_PUSH(&run->context, &run->saved, others.items[i]);
    VECTOR_RELEASE(&run->context, &others);
    buffer_release(&header);
}
