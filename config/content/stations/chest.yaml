# A file here gives the block of its name slots.
slots: 27
