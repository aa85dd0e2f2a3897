#!/bin/sh
# Become PID 1 of a kiosk. This remounts the root, so it runs only in the namespaces of machine.py.
set -eu
[ $$ = 1 ]
root=$1 python=$2 packages=$3

mount -o remount,bind,ro /
mount --bind -o ro /proc/sys /proc/sys
mount -t tmpfs tmpfs /run
mkdir /run/dev /run/dev/shm /run/dev/pts
for node in null zero urandom random; do cp -a /dev/$node /run/dev/; done
touch /run/dev/console
mount --bind /run/dev /dev
mount -t tmpfs tmpfs /dev/shm
mount -t devpts -o newinstance devpts /dev/pts
ln -s pts/ptmx /dev/ptmx
mount -t sysfs -o ro sysfs /sys
mount -t cgroup2 cgroup2 /sys/fs/cgroup

# What the installer would have left, made from the checkout and its virtual environment.
mount --bind -o ro "$python" "$root/opt/python"
mount --bind -o ro "$packages" "$root/opt/packages"
mkdir /run/root
mount --rbind -o ro "$root" /run/root
mount --rbind /run/root/opt /opt
for folder in etc usr/local; do
    mount -t overlay -o "ro,lowerdir=/run/root/$folder:/$folder" overlay "/$folder"
done
for folder in /tmp /var/tmp /var/lib; do mount -t tmpfs tmpfs $folder; done
mkdir -m 1777 /tmp/.X11-unix
mkdir /var/lib/inkbeat
mount -t tmpfs -o size=2G,mode=700 tmpfs /var/lib/inkbeat
cp /run/root/config.toml /var/lib/inkbeat
chown -R inkbeat:inkbeat /var/lib/inkbeat

exec setpriv --bounding-set=-sys_boot,-sys_module,-sys_time,-mknod \
    env -i container=test SYSTEMD_UNIT_PATH=/run/root/units SYSTEMD_GENERATOR_PATH=/nonexistent \
    /lib/systemd/systemd --system --unit=test.target --log-target=console
