lava_bucket: {tool: bucket, stack: 1, places: lava, emptied: bucket}
