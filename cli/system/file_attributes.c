#include "cli/system/file_attributes.h"

#ifdef __APPLE__
#include <copyfile.h>
#include <fcntl.h>
#include <unistd.h>

bool file_attributes_copy(const char *path, int descriptor)
{
    int old = open(path, O_RDONLY);
    bool is_copied =
        old >= 0 && fcopyfile(old, descriptor, NULL, COPYFILE_ACL | COPYFILE_XATTR) == 0;
    close(old);
    return is_copied;
}

#else
#include <errno.h>
#include <string.h>
#include <sys/xattr.h>

enum {
    LARGEST = 64 << 10 /* Linux's limit for a value, and for the list of names */
};

/* Setting a security label takes a right, even if the new file has that label already. */
static bool copy_one(const char *path, int descriptor, const char *name)
{
    char old[LARGEST];
    char own[LARGEST];
    ssize_t size = getxattr(path, name, old, sizeof old);
    return size >= 0 && ((fgetxattr(descriptor, name, own, sizeof own) == size &&
                          memcmp(old, own, (size_t)size) == 0) ||
                         fsetxattr(descriptor, name, old, (size_t)size, 0) == 0);
}

bool file_attributes_copy(const char *path, int descriptor)
{
    char names[LARGEST];
    ssize_t size = listxattr(path, names, sizeof names);
    if (size < 0)
        return errno == ENOTSUP;
    fremovexattr(descriptor, "system.posix_acl_access");
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        bool is_digest = strcmp(name, "security.ima") == 0 || strcmp(name, "security.evm") == 0;
        if (!is_digest && !copy_one(path, descriptor, name))
            return false;
    }
    return true;
}

#endif
