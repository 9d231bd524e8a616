MODNAME_block: {takes: {dirt: 4}}
