use: {inBranch: false}
