// Preloaded into a program, this keeps a copy of what the program has synced under DISK_ROOT, and of nothing else.
// simulated-disk.ts builds it, and rebuilds the folder from the copies. In DISK_STATE it keeps or looks for:
//   <identity>  a file's content, or a folder's entries, as they were at its last sync
//   journal     a line for each positioned write, each sync and each answer with status 202
//   cut-at-202  if this exists, the process dies as soon as it has sent a 202
//   broken      if this exists, every sync fails
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

typedef char Path[PATH_MAX];

static char *in_state(Path path, const char *name) {
  snprintf(path, PATH_MAX, "%s/%s", getenv("DISK_STATE"), name);
  return path;
}

static int is_set(const char *flag) {
  Path path;
  return access(in_state(path, flag), F_OK) == 0;
}

static void note(const char *event, const char *subject) {
  Path path;
  int journal = open(in_state(path, "journal"), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  dprintf(journal, "%s %s\n", event, subject);
  close(journal);
}

// Finds the path of an open file, and returns whether it is on the simulated disk.
static int is_on_disk(int fd, Path path) {
  char link[32];
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  ssize_t length = readlink(link, path, PATH_MAX - 1);
  path[length < 0 ? 0 : length] = 0;
  const char *root = getenv("DISK_ROOT");
  return strncmp(path, root, strlen(root)) == 0;
}

// Returns whether the entry is a folder, or -1 if it is gone. An identity outlasts a rename. It includes the time of
// birth, because the number of a deleted inode is used again.
static int identify(int folder, const char *name, char identity[64]) {
  struct statx info = {0};
  if (statx(folder, name, AT_EMPTY_PATH, STATX_TYPE | STATX_INO | STATX_BTIME, &info) != 0) return -1;
  snprintf(identity, 64, "%llu-%lld-%u", info.stx_ino, info.stx_btime.tv_sec, info.stx_btime.tv_nsec);
  return S_ISDIR(info.stx_mode);
}

static void copy_entries(const char *path, int copy) {
  DIR *folder = opendir(path);
  for (struct dirent *entry; (entry = readdir(folder));) {
    if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
    char identity[64];
    int is_folder = identify(dirfd(folder), entry->d_name, identity);
    if (is_folder >= 0) dprintf(copy, "%s\t%s\t%s\n", identity, is_folder ? "folder" : "file", entry->d_name);
  }
  closedir(folder);
}

static void copy_content(const char *path, int copy) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  while (sendfile(copy, file, NULL, 1 << 30) > 0) continue;
  close(file);
}

// The copy gets its name last, so a process that dies during a sync has not synced.
int fsync(int fd) {
  Path path, draft, kept;
  if (!is_on_disk(fd, path)) return REAL(fsync)(fd);
  if (is_set("broken")) {
    errno = EIO;
    return -1;
  }
  char identity[64];
  int is_folder = identify(fd, "", identity);
  int copy = mkostemp(in_state(draft, "draft-XXXXXX"), O_CLOEXEC);
  (is_folder ? copy_entries : copy_content)(path, copy);
  close(copy);
  rename(draft, in_state(kept, strcmp(path, getenv("DISK_ROOT")) == 0 ? "root" : identity));
  note("sync", path);
  return 0;
}

int fdatasync(int fd) { return fsync(fd); }

ssize_t pwrite64(int fd, const void *bytes, size_t count, off64_t offset) {
  Path path;
  if (is_on_disk(fd, path)) note("write", path);
  return REAL(pwrite64)(fd, bytes, count, offset);
}

static void after_sending(const void *bytes, size_t count) {
  static const char accepted[] = "HTTP/1.1 202";
  if (count < strlen(accepted) || memcmp(bytes, accepted, strlen(accepted)) != 0) return;
  note("answer", "202");
  if (is_set("cut-at-202")) kill(getpid(), SIGKILL);
}

// These two are looked up at the start, because Node also writes from signal handlers, where dlsym is not safe.
static __typeof__(&write) real_write;
static __typeof__(&writev) real_writev;

__attribute__((constructor)) static void find_real_functions(void) {
  real_write = REAL(write);
  real_writev = REAL(writev);
}

ssize_t write(int fd, const void *bytes, size_t count) {
  ssize_t written = real_write(fd, bytes, count);
  if (written > 0) after_sending(bytes, count);
  return written;
}

ssize_t writev(int fd, const struct iovec *parts, int count) {
  ssize_t written = real_writev(fd, parts, count);
  if (written > 0) after_sending(parts[0].iov_base, parts[0].iov_len);
  return written;
}
