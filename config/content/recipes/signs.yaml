sign: {takes: {"#planks": 6, stick: 1}, count: 3, at: workbench}
